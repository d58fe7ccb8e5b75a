recipe: 1
id: chatgpt
name: ChatGPT
url: https://chatgpt.com/
login: optional
evidence: {date: 2026-11, basis: public source code and page captures}
use: [cloudflare, notices]

# Three unrelated pages share the address. Fallbacks run app, guest, classic.
frontends:
  - {name: app, when: 'visible("app_page")'}
  - {name: guest, when: 'visible("guest_page")'}
  - {name: classic, when: 'visible("classic_page")'}

selectors:
  app_page: [{css: 'form[data-chatgpt-composer], [data-turn-key]', hidden: true}]
  guest_page: [{css: '#web-mobile-root, form[data-mobile-composer], #mobile-composer-prompt', hidden: true}]
  classic_page: [{css: 'form:has(#prompt-textarea), [data-message-author-role]', hidden: true}]

  composer:
    - 'form[data-chatgpt-composer] [contenteditable="true"][role="textbox"]'
    - 'form [data-composer-markdown][contenteditable="true"]'
    - 'textarea#mobile-composer-prompt'
    - 'textarea[name="prompt"]:not(#pending-home-input)' # that one stands in until the editor loads
    - '#prompt-textarea'
  send:
    - 'form[data-chatgpt-composer] button[type="submit"]'
    - 'button[data-composer-submit]:not([data-stop-generating])'
    - '[data-testid="send-button"]'
    - '#composer-submit-button:not([data-testid="stop-button"])'
  stop:
    - 'form[data-chatgpt-composer] button[aria-label="Stop"]'
    - 'button[data-composer-submit][data-stop-generating]'
    - '[data-testid="stop-button"]'
  user_turn:
    - '[data-chatgpt-search-unit-key$=":user"]'
    - 'li[data-message-role="user"]'
    - '[data-message-author-role="user"]'
    - '[data-user-message-bubble]'
  reply:
    - '[data-chatgpt-search-unit-key$=":assistant"]'
    - 'li[data-message-role="assistant"]'
    - '[data-testid^="conversation-turn"]:is([data-turn="assistant"], :has([data-message-author-role="assistant"]))'
    - '[data-message-author-role="assistant"]'
  body:
    - '[data-markdown-text-style="assistant-message"]'
    - '[data-dil-response]'
    - ':is([data-assistant-markdown-root], [data-assistant-markdown]):not([data-assistant-reasoning-summary] *)'
    - '[data-message-author-role="assistant"] .markdown'
    - '.markdown'
  finished:
    - {css: '[data-talvt-turn-state="complete"]', hidden: true}
    - '.turn-action-controls button'
    - {css: '[data-message-complete]:not([data-message-complete="false"])', hidden: true}
    - '[data-testid="copy-turn-action-button"]'
  busy:
    - {css: '[data-talvt-turn-state="in_progress"], [data-response-starting]:not([data-response-starting="false"])', hidden: true}
    - {css: '[data-message-streaming]:not([data-message-streaming="false"])', hidden: true}
    - {css: '[data-stream-active]:not([data-stream-active="false"])', hidden: true}
  resume_button: [{css: 'button:not(.markdown *, [data-markdown-text-style] *)', text: '^Continue generating$'}]
  cancelled: [{css: '[data-talvt-turn-state="cancelled"]', hidden: true}]

  signed_out: [{css: '[data-logged-out]:not([data-logged-out="false"])', hidden: true}, 'button[data-login-button]', '[data-testid="login-button"]']
  signed_in: ['[data-testid="accounts-profile-button"], [data-testid="profile-button"]', 'form[data-chatgpt-composer]']
  login_dialog:
    - '#mobile-auth-dialog[open]'
    - '#modal-no-auth-login, #modal-no-auth-rate-limit, #modal-expired-session'
    - '[data-testid="modal-no-auth-login"], [data-testid="modal-no-auth-rate-limit"], [data-testid="modal-expired-session"]'
  stay_guest:
    - {css: ':is(#mobile-auth-dialog, [id^="modal-no-auth"], [data-testid^="modal-no-auth"]) :is(a, button)', text: '^Stay logged out$'}
    - ':is([id^="modal-no-auth"], [data-testid^="modal-no-auth"]) a[href="#"]'
  refuse_cookies: [{css: '#cookie-consent button', text: '(?i)reject|decline|ablehnen|refuser|rechazar|拒'}]
  onboarding: ['#modal-onboarding']
  onboarding_close: [{css: '#modal-onboarding button', text: '(?i)^(ok|got it|close|skip|continue|done)'}]
  limit_notice: [{css: '.text-token-text-error:not(nav *, aside *)', text: '(?i)(hit|reached) .{0,60}limit|too many requests'}]
  error_notice: [{css: '.text-token-text-error:not(nav *, aside *)', text: '(?i)something went wrong|(network|unknown) error'}]
  limit_in_reply:
    - {css: '.text-token-text-error:not(.markdown *)', text: '(?i)(hit|reached) .{0,60}limit|too many requests'}
  error_in_reply:
    - {css: '.text-token-text-error:not(.markdown *, [data-markdown-text-style] *)', text: '\S'}
    - {css: ':is([data-turn-key], [data-message-role], [data-testid^="conversation-turn"]) [role="alert"]:not(.sr-only)', text: '\S'}
  chat_full: [{css: '[role="alert"], .text-token-text-error', text: 'maximum length for this conversation'}]

  temporary_on: ['button[aria-label="Turn off temporary chat"]']
  temporary_off: ['button[aria-label="Turn on temporary chat"]']
  model_button:
    - 'button[aria-label="Select ChatGPT model"]'
    - '[data-testid="model-switcher-dropdown-button"]'
    - 'button.__composer-pill[aria-haspopup="menu"]'
  model_view: ['[data-model-picker-view-toggle]']
  model_row: ['[role="menuitemradio"]', '[role="menuitem"][data-testid^="model-switcher-"]', '[role="menuitem"]']
  file_input: ['[data-chatgpt-composer] input[type="file"]', '#upload-files', 'form input[type="file"]']
  uploading: ['[data-composer-attachments] :is([role="progressbar"], progress)', 'form button.cursor-wait']

identity: [data-chatgpt-selection-message-id, data-message-id, data-turn-key]
streams:
  - {url: '/backend-(api|anon)/(f/)?conversation(/resume)?(\?|$)', done: '^(data: ?)?\[DONE\]|message_stream_complete|stream_handoff'}
  - url: '/unauth-mweb/conversation/updates'

gates:
  - {when: 'url matches `^https://(auth\.openai\.com/|chatgpt\.com/auth/login)`', fail: login_required}
  # A dialog that offers to stay a guest is a wall only if it took the reply's place.
  - {when: 'visible("stay_guest") && (!ask.sent || reply.exists)', click: stay_guest}
  - when: >-
      visible("login_dialog") && !(visible("stay_guest") && (!ask.sent || reply.exists)) &&
      !(reply.has("finished") && reply.text("body") != "")
    fail: login_required
    quote: login_dialog
  - {when: 'reply.has("chat_full") || visible("chat_full")', fail: prompt_too_long, message: This conversation has reached ChatGPT's maximum length.}
  - {when: 'reply.has("cancelled")', fail: answer_interrupted, message: The reply was stopped before its end., quote: error_in_reply}
  - {when: 'reply.has("resume_button") && !request.open', click: resume_button} # it fetches the rest of the same reply
  - {when: 'visible("refuse_cookies")', click: refuse_cookies}
  - {when: 'visible("onboarding_close")', click: onboarding_close}
  - {when: 'visible("onboarding") && !visible("onboarding_close")', press: Escape}

conversation: {id: '/u?c/([0-9a-f]{8}-[0-9a-f-]{27})(?:[/?#]|$)', url: 'https://chatgpt.com/c/{id}'}
temporary:
  available: 'frontend != "guest" && !visible("signed_out")'
  url: https://chatgpt.com/?temporary-chat=true
  on: 'visible("temporary_on") || url contains "temporary-chat=true" && !visible("temporary_off")'
  enable: [{if: 'visible("temporary_off")', click: temporary_off}]
  disable: [{if: 'visible("temporary_on")', click: temporary_on}]
model:
  current: model_button
  open:
    - click: model_button
    - wait: 'visible("model_view") || visible("model_row")'
    - {if: 'visible("model_view") && !enabled("model_row")', click: model_view} # the app's rows are inert until then
  option: model_row
attach: {input: file_input, busy: 'visible("uploading")'}

steps:
  - navigate: https://chatgpt.com/
  - fill: {into: composer, chunk: 9000} # a paste of over 10,000 characters becomes an attachment
  - submit: {click: send}
  - poll: 'reply.has("finished") && !reply.has("busy") && !enabled("stop")'
  - extract: body

markdown:
  drop:
    - 'h4[data-conversation-role], h4[data-message-attribution], [data-markdown-copy="exclude"], .turn-action-controls'
    - '[data-assistant-placeholder-slot], [data-assistant-reasoning-summary], [data-assistant-message-actions]'
    - '[class~="group/footnote"], [class~="group/search-image"] .pointer-events-none.absolute' # Sources button, a gallery's count
  as:
    - {match: '[data-d-default-strong]', tag: strong}
    - {match: '[data-d-font-style="italic"]', tag: em}
  code:
    - block: '[data-markdown-copy="code-block"], [data-d-component="code-block"], [data-code-block="true"], pre:has(.cm-editor)'
      copy: 'button[aria-label="Copy"], button[aria-label="Copy code"]'
  citations:
    - '[data-testid="webpage-citation-pill"], [data-d-component="badge"], [role="group"][aria-label="Sources"]'
    - 'span[data-state] > span > a.rounded-xl[alt][href]' # research reports
  tracking: [utm_source=chatgpt.com, utm_source=openai]
