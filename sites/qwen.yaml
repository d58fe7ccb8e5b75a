recipe: 1
id: qwen
name: Qwen
url: https://chat.qwen.ai/
login: optional
evidence: {date: 2026-11, basis: public source code}
max_prompt: 131072
use: [notices]

selectors:
  composer: ['textarea.message-input-textarea', 'textarea#chat-input']
  send: ['button.send-button', ':is(.message-input-right-button-send, .chat-prompt-send-button) button:not(.stop-button)']
  stop: ['button.stop-button']
  user_turn: ['.qwen-chat-message-user', '.chat-user-message-container']
  reply: ['.qwen-chat-message-assistant, .qwen-chat-message-dual-message', '.chat-response-message']
  candidate: ['.qwen-chat-message-dual-message .response-message-box']
  body: ['.phase-answer .qwen-markdown', '.qwen-markdown:not([class*="thinking"] *, .phase-think *)']
  finished: ['.qwen-chat-package-comp-new-action-control-container-copy', '.copy-response-button']
  busy: ['.response-loading']

  signed_out: ['button.header-right-auth-button', {css: 'header button', text: '^(Log in|登录)$'}]
  stay_guest: [{css: 'button', text: '^(Stay logged out|保持注销状态|保持退出状态)$'}]
  tour_close: ['button.guidance-pc-close-btn', '.satisfaction-rating__close']
  challenge: ['#baxia-dialog-content, .nc-container, iframe[src*="punish"]']
  # Limits and errors are a card inside the reply.
  limit_in_reply:
    - css: '.qwen-messsage-status-description, .qwen-chat-message-assistant :is(div, p):not(:has(div, p), .qwen-markdown, :is(.qwen-markdown, [class*="thinking"]) *)'
      text: '(?i)daily usage limit|upper limit for today|too many concurrent|rate limit exceeded|(达到?|超过|超出).{0,12}上限[^？?]*$'
  error_in_reply:
    - '.qwen-messsage-status-description'
    - css: '.qwen-chat-message-assistant :is(div, p):not(:has(div, p), .qwen-markdown, :is(.qwen-markdown, [class*="thinking"]) *)'
      text: '^Oops! There was an issue|^The chat is in progress'
  limit_notice: [{css: '.ant-message-error', text: '(?i)usage limit|upper limit|rate limit|too many|上限'}]
  error_notice: ['.ant-message-error']

  temporary_button: ['.temporary-chat-entry']
  temporary_on: ['.temporary-chat-entry[aria-pressed="true"], .temporary-chat-entry-out']
  model_button: ['.wms-trigger', '[role="button"][aria-label="Select Model"]', '[class*="model-selector-text"]']
  model_row: ['.wms-list__item']
  model_more: ['.wms-more-entry']
  think_button: ['.qwen-thinking-selector .qwen-chat-v2-dropdown-menu-select', '.qwen-thinking-selector .ant-select-selector']
  think_row: [{css: '[role^="menuitem"], [role="option"], .ant-select-item-option', text: '^(Thinking|思考)'}]
  auto_row: [{css: '[role^="menuitem"], [role="option"], .ant-select-item-option', text: '^(Auto|自动)'}]
  file_input: ['input#filesUpload']
  uploading: ['.fileitem-loading-icon, .vision-item-container-uploading']

identity: [data-msg-id, id]
streams:
  - url: '/api/v2/chat/completions'

gates:
  - {when: 'visible("challenge") || url contains "_____tmd_____"', fail: captcha_required}
  - {when: 'url matches `^https://[^/]+/auth([/?#]|$)`', fail: login_required}
  # Opened by Send, the dialog swallows the prompt, and a prompt is never sent twice.
  - {when: 'visible("stay_guest") && ask.sent && !reply.exists && !request.open', fail: login_required}
  - {when: 'visible("stay_guest") && (!ask.sent || reply.exists)', click: stay_guest}
  - {when: 'visible("tour_close")', click: tour_close}

conversation: {id: '/c/([0-9a-f]{8}-[0-9a-f-]{27})', url: 'https://chat.qwen.ai/c/{id}'}
temporary:
  available: 'visible("temporary_button") || !visible("signed_out")'
  url: https://chat.qwen.ai/?temporary-chat=true
  on: 'visible("temporary_on") || url contains "temporary-chat=true" && !visible("temporary_button")'
  enable: [{if: 'visible("temporary_button")', click: temporary_button}]
model:
  current: model_button
  open: [{click: model_button}]
  more: [{if: 'visible("model_more")', click: model_more}]
  option: model_row
think:
  on: 'text("think_button") matches "^(Thinking|思考)"'
  enable: [{click: think_button}, {click: think_row}]
  disable: [{click: think_button}, {click: auto_row}]
attach: {input: file_input, busy: 'visible("uploading")'}

steps:
  - navigate: https://chat.qwen.ai/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !reply.has("busy") && !enabled("stop")'
  - extract: body

markdown:
  drop:
    - '.qwen-chat-thinking-tool-status-card-wraper, .phase-thinking, .response-message-footer, .message-hoc-container'
    - '.qwen-markdown-space, .anticon, .qwen-markdown-table-header'
  code:
    - block: pre.qwen-markdown-code
      language: .qwen-markdown-code-header
      copy: '.qwen-markdown-code-header [class*="copy"], .qwen-markdown-code-header button, .qwen-markdown-code-header-action-item'
  citations: [.qwen-markdown-citation]
