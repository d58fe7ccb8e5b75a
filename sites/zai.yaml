recipe: 1
id: zai
name: Z.ai
url: https://chat.z.ai/
login: optional
evidence: {date: 2026-09, basis: public source code}
use: [notices]

selectors:
  composer: ['textarea#chat-input', '.messageInputContainer textarea']
  send: ['button#send-message-button'] # absent while a reply is written
  stop:
    - '.messageInputContainer button:has(span.rounded-xs):has(span.size-3)'
    - '.messageInputContainer button.bg-black.rounded-full:not(#send-message-button)'
    - 'div:is([aria-label="Stop"], [aria-label="停止"]) > button'
  user_turn: ['[id^="message-"].user-message', '.chat-user']
  reply: ['[id^="message-"]:has(.chat-assistant)', '.chat-assistant']
  body: ['.chat-assistant #response-content-container', '.chat-assistant']
  finished: ['button.copy-response-button', 'button.regenerate-response-button']

  signed_out: [{css: '#chat-container[data-guest="true"]', hidden: true}]
  signed_in: [{css: '#chat-container[data-guest="false"]', hidden: true}]
  challenge: ['#aliyunCaptcha-window-popup.window-show'] # #chat-captcha-element is on healthy pages too
  overlay: ['[data-dialog-overlay][data-state="open"]']
  peak_hours: [{css: '[role="dialog"]', text: '(?i)peak hours|at capacity|高峰'}]

  model_button: ['button.modelSelectorButton', 'button[id^="model-selector-"]']
  model_row: ['button[aria-label="model-item"]', 'button[data-value]']
  model_more: [{css: '[role="menu"] button:not([data-value])', text: '(?i)^(more|更多)'}]
  think_button: ['button[data-autothink]']
  search_button: ['.messageInputContainer button:is([data-active], [data-selected]):not([data-autothink])']
  file_input: ['.messageInputContainer input[type="file"]', 'input[type="file"]']

identity: [id]
streams:
  - url: '/api/(v2/)?chat/completions'

gates:
  - {when: 'visible("challenge")', fail: captcha_required}
  - {when: 'url matches `^https://[^/]+/auth([/?#]|$)`', fail: login_required}
  # The end frame is thinly attested, so it is demanded only of a stream that names its phases.
  - when: 'request.done && request.saw(`"phase": ?"answer"`) && !request.saw(`"phase": ?"done"|"done": ?true|^data: ?\[DONE\]`)'
    after: 2s
    fail: answer_interrupted
  - {when: 'ask.sent && visible("peak_hours")', fail: site_error}
  - {when: 'visible("overlay") && !visible("challenge") && !visible("limit_notice")', press: Escape}

conversation: {id: '/c/([\w-]{8,})', url: 'https://chat.z.ai/c/{id}'}
model:
  current: model_button
  open: [{click: model_button}]
  more: [{if: 'visible("model_more")', click: model_more}]
  option: model_row
think:
  on: 'attr("think_button", "data-autothink") == "true"'
  enable: [{click: think_button}]
search:
  on: 'attr("search_button", "data-active") == "true" || attr("search_button", "data-selected") == "true"'
  enable: [{click: search_button}]
attach: {input: file_input, max_files: 10, max_bytes: 52428800}

steps:
  - navigate: https://chat.z.ai/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && visible("send")'
  - extract: body

markdown:
  drop: [.thinking-chain-container, .thinking-block]
  code: [{block: 'div:has(button.copy-code-button):has(.cm-editor)', copy: button.copy-code-button}]
