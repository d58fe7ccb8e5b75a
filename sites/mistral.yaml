recipe: 1
id: mistral
name: Mistral Le Chat
url: https://chat.mistral.ai/chat
login: optional
evidence: {date: 2026-10, basis: public source code}
use: [cloudflare, notices]

selectors:
  composer: ['form div.ProseMirror[contenteditable="true"]', 'form textarea'] # a canvas is a ProseMirror too
  send:
    - 'form button:is([aria-label*="Send"], [aria-label*="Envoyer"], [aria-label*="senden"], [aria-label*="Envia"], [aria-label*="Invia"], [aria-label*="发送"])'
    - 'form button[type="submit"]' # the visible one: a hidden twin sends nothing
  stop: ['form button[aria-label^="Stop"]', 'form button:has(svg > rect[rx="2"]:only-child)']
  user_turn: ['[data-message-author-role="user"]']
  reply: ['[data-message-author-role="assistant"]']
  body: ['[data-message-part-type="answer"]', '[data-testid="text-message-part"]:not([data-message-part-type="reasoning"], [id^="collapsible-content-"] *)']
  finished:
    - 'button:is([aria-label="Like"], [aria-label="Rewrite"])'
    # In any language: buttons that follow the answer and belong to no part of it.
    - >-
      [data-message-author-role="assistant"] :is([data-message-part-type="answer"], :has([data-message-part-type="answer"]))
      ~ div:not([data-message-part-type], [id^="collapsible-"], :has([data-message-part-type], [id^="collapsible-"])) button

  signed_out: ['a[href*="auth.mistral.ai"]:not([href*="logout"])', {css: 'a, button', text: '^(Sign in|Log in|Se connecter|Anmelden|Iniciar sesión)$'}]
  promotion_close: ['form button[aria-label="Dismiss"]']
  limit_notice:
    - css: ':is(div, p, h2, h3):not(:has(div, p), :is(nav, aside, header, a, li, pre) *)'
      text: '(?i)limite de messages atteinte|^message limit reached'

  incognito_link: ['a[href="/incognito"]']
  mode_button: [{css: 'form button[aria-haspopup="menu"]', text: '^(Fast|Think|Rapide|Réfl)'}]
  fast_row: [{css: '[role="menuitem"]', text: '^(Fast|Rapide)'}]
  think_row: [{css: '[role="menuitem"]', text: '^(Think|Réfl)'}]
  plus_menu: ['button[aria-label="Open settings menu"]']
  file_input: ['input[type="file"]']

identity: [data-message-id]
streams:
  - url: '/api/chat(\?|$)'

gates:
  - {when: 'url matches `^https://(v2\.)?auth\.mistral\.ai/`', after: 500ms, fail: login_required}
  - {when: 'visible("promotion_close")', click: promotion_close}

conversation: {id: '/(?:work|chat)/([0-9a-f]{8}-[0-9a-f-]{27})', url: 'https://chat.mistral.ai/work/{id}'}
temporary:
  available: 'url contains "/incognito" || visible("incognito_link") || !visible("signed_out")'
  url: https://chat.mistral.ai/incognito
  on: 'url matches `^https://[^/]+/incognito`'
  enable: [{if: 'visible("incognito_link")', click: incognito_link}]
think:
  on: 'text("mode_button") matches "^(Think|Réfl)"'
  enable: [{click: mode_button}, {click: think_row}]
  disable: [{click: mode_button}, {click: fast_row}]
attach: {open: [{if: '!visible("file_input")', click: plus_menu}], input: file_input}

steps:
  - navigate: https://chat.mistral.ai/chat
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !enabled("stop")'
  - extract: body

markdown:
  drop: ['[data-message-part-type="reasoning"], [id^="collapsible-content-"]', '[data-exclude-copy="true"], .rich-table-title-bar']
  code: [{block: 'div[data-testid="code-block"]', language: '[data-exclude-copy="true"]'}]
  files: ['[data-message-quote-boundary="canvas"]:not(:has(.ProseMirror))']
  embedded: [{match: '[data-rich-table-inner-html]', attr: data-rich-table-inner-html}]
