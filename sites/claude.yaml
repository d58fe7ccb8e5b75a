recipe: 1
id: claude
name: Claude
url: https://claude.ai/new
login: required
evidence: {date: 2026-11, basis: public source code and page captures}
use: [cloudflare, notices]

selectors:
  composer:
    - '[data-testid="chat-input"][contenteditable="true"], [data-testid="chat-input"] [contenteditable="true"]'
    - 'div.ProseMirror[contenteditable="true"]'
  send: ['button[data-testid="chat-input-send"]', 'button[aria-label="Send message" i]']
  stop: ['[data-testid="chat-input-stop"]', 'button[aria-label="Stop response" i]']
  user_turn: ['[data-testid="user-message"]', '[data-perf-row="human"]']
  reply: ['[data-testid="assistant-message"]', '[data-is-streaming]', '[data-perf-row="assistant"]', '.font-claude-response:not(button *)']
  body:
    - '[data-cds="Prose"]:not([data-cds="TurnStatus"] *)'
    - '[data-perf-reply-text]:not([data-cds="TurnStatus"] *)'
    - ':is(.standard-markdown, .progressive-markdown):not([data-cds="TurnStatus"] *)'
    - '.font-claude-message'
  finished:
    - {css: '[data-is-streaming="false"], [data-perf-row-streaming="false"]', hidden: true}
    - '[data-testid="action-bar-retry"]'
  busy: [{css: '[data-is-streaming="true"], [data-perf-row-streaming="true"], [role="feed"][aria-busy="true"]', hidden: true}]

  signed_out: ['[data-testid="login-with-google"]']
  signed_in: ['[data-testid="user-menu-button"]']
  refuse_cookies:
    - '[data-testid="consent-reject"]'
    - 'div:has(> p a[href*="anthropic.com/legal/cookies"]) button:nth-of-type(2)'
  limit_notice: [{css: '[data-alert-band-wrapper] [role="status"]', text: '(?i)^(?:\S+ ){0,4}(limit reached|out of )|limit (will )?resets? (at|in|on) '}]

  incognito_off: ['button:is([aria-label="Use incognito" i], [aria-label^="Start incognito" i], [aria-label^="Enter incognito" i])']
  model_button: ['[data-testid="model-selector-dropdown"]']
  model_row: ['[role="menuitemradio"]', '[role="menuitem"]:not([aria-haspopup])']
  model_more: [{css: '[role="menuitem"]', text: '^More models'}, '[role="menuitem"][aria-haspopup="menu"]:last-child']
  file_input: ['input[data-testid="file-upload"]']
  file_chip: ['[data-testid="file-thumbnail"]:not([data-testid="transcript-row"] *, [data-test-render-count] *)']

identity: [data-index, aria-posinset]
streams:
  - url: '/api/.*/(retry_)?completion(\?|$)'

gates:
  - {when: 'visible("signed_out") || url matches `^https://claude\.ai/(login|signup|logout)`', fail: login_required}
  - {when: 'visible("refuse_cookies")', click: refuse_cookies}

conversation: {id: '/chat/([0-9a-f]{8}-[0-9a-f-]{27})', url: 'https://claude.ai/chat/{id}'}
temporary:
  url: https://claude.ai/new?incognito
  on: 'url matches `[?&]incognito(=(true|1)?)?([&#]|$)` && !visible("incognito_off")'
  enable: [{if: 'visible("incognito_off")', click: incognito_off}]
model:
  current: model_button
  open: [{click: model_button}]
  more: [{if: 'visible("model_more")', click: model_more}]
  option: model_row
  locked: 'button' # Upgrade
attach: {input: file_input, chip: file_chip}

steps:
  - navigate: https://claude.ai/new
  - fill: {into: composer, chunk: 2000} # a long paste becomes an attachment
  - submit: {click: send}
  - poll: 'reply.has("finished") && !reply.has("busy") && !enabled("stop")'
  - extract: body

markdown:
  drop:
    - '[data-cds="TurnStatus"], [aria-label="Message actions"], [data-testid="message-warning"]'
    - 'div.font-ui.transition-all.rounded-lg:not(:has(.artifact-block-cell))' # thinking and tools, in 2025
  code: ['div[role="group"][aria-label$="code"]:has(pre), div[class~="group/copy"]:has(pre)']
  citations: ['span[data-not-prose]:has(a[href])', 'a[class~="group/tag"]']
  files: ['button:has(.artifact-block-cell), .artifact-block-cell']
