recipe: 1
id: grok
name: Grok
url: https://grok.com/
login: required
evidence: {date: 2026-11, basis: public source code and page captures}
use: [cloudflare, onetrust, notices]

selectors:
  composer:
    - '[data-testid="chat-input"] [contenteditable="true"]'
    - 'div.tiptap.ProseMirror[contenteditable="true"]'
    - ':is([data-testid="chat-input"], form) textarea' # shown first, and on some loads for good
    - 'textarea[aria-label="Ask Grok anything"]'
  send: ['button[data-testid="chat-submit"]', 'form button[type="submit"]']
  stop:
    - '[data-testid="chat-stop"], [data-testid="chat-stop-button"]'
    - 'button:is([aria-label="Stop model response"], [aria-label="停止模型响应"])'
    - ':is(form, [data-testid="chat-input"]) button[aria-label="Stop"]'
  user_turn: ['[data-testid="user-message"]', 'div[id^="response-"].items-end']
  reply:
    - 'div[id^="response-"]:has([data-testid="assistant-message"])'
    - '[data-testid="assistant-message"]'
    - 'div[id^="response-"].items-start'
  body: ['.response-content-markdown:not([data-testid="conversation-trace-slot"] *)', '.streamdown-chat-md:not([data-testid="conversation-trace-slot"] *)']
  finished: ['[data-testid="response-footer-actions"] button', '.action-buttons.last-response button']

  signed_in: ['button:has(img[alt="pfp"])']
  signed_out: ['body:not(:has(img[alt="pfp"])) a[href*="/sign-in"]'] # an account can see these links too
  login_wall: ['[data-testid="anon-paywall-sign-up-card"]']
  age_check: [{css: 'dialog, [role="dialog"], [role="alertdialog"]', text: 'Confirm your age'}]
  limit:
    - {css: ':is(div, p, h2, h3):not(:has(div, p), .response-content-markdown, :is(.response-content-markdown, [data-testid="conversation-trace-slot"], nav, aside, a, li) *)', text: 'before limit is gone'}
  failure:
    - {css: ':is(div, p, h2, h3):not(:has(div, p), .response-content-markdown, :is(.response-content-markdown, [data-testid="conversation-trace-slot"], nav, aside, a, li) *)', text: '^Grok was unable to (reply|finish)'}

  private_button:
    - '[aria-label="Switch to Private Chat"], [aria-label="Exit Private Chat"], [aria-label="Switch to Default Chat"]'
    - 'button[aria-pressed]:is([aria-label*="priv" i], [aria-label*="私"], [aria-label*="プライベート"])'
    - 'a[href$="#private"]'
  model_button: ['button#model-select-trigger']
  model_row: ['[role="menuitemradio"]', '[role="menuitem"]']
  file_input: ['input[type="file"][name="files"]', '[data-testid="drop-ui"] input[type="file"]', 'form input[type="file"]']
  file_chip: ['form [role="listitem"]']
  uploading: ['form [role="listitem"] :is([role="progressbar"], .animate-spin)']

identity: [id]
streams:
  - {socket: '/ws/mgw', done: '"response\.done"'}
  - url: '/rest/app-chat/conversations/new'

gates:
  - {when: 'visible("login_wall") || url matches `^https://(accounts\.x\.ai/|grok\.com/sign-(in|up))`', fail: login_required}
  - {when: 'visible("age_check")', fail: login_required, message: Grok asks the account's owner to confirm their age.}
  - {when: 'reply.has("limit") || visible("limit")', fail: access_blocked}
  - {when: 'reply.has("failure") || ask.sent && !reply.exists && visible("failure")', fail: site_error}

conversation: {id: '/c/([0-9a-f]{8}-[0-9a-f-]{27})', url: 'https://grok.com/c/{id}'}
temporary:
  available: 'visible("private_button") || visible("signed_in")'
  on: >-
    attr("private_button", "aria-pressed") == "true" ||
    attr("private_button", "aria-label") in ["Exit Private Chat", "Switch to Default Chat"]
  enable: [{click: private_button}]
model: {current: model_button, open: [{click: model_button}], option: model_row}
attach: {input: file_input, chip: file_chip, busy: 'visible("uploading")'}

steps:
  - navigate: https://grok.com/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !enabled("stop")'
  - extract: body

markdown:
  drop: ['[data-testid="conversation-trace-slot"], .thinking-container', '[data-testid="response-footer-actions"], .action-buttons']
  as: [{match: 'span[class~="!font-mono"]', tag: code}]
  code:
    - {block: '[data-markdown-code][data-code-card]', language: bdi}
    - {block: 'div[data-testid="code-block"], div[class~="@container/code-block"]', language: span.font-mono}
  citations:
    - 'a.citation, [data-testid="conversation-response-sources"]:has(a[href])'
    - {match: '.response-content-markdown a[href^="http"]', keep: true}
