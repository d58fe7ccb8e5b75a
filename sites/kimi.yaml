recipe: 1
id: kimi
name: Kimi
url: https://www.kimi.com/
origins: [https://www.kimi.ai/, https://kimi.moonshot.cn/]
login: required
evidence: {date: 2026-11, basis: public source code and a page capture}
use: [notices]

selectors:
  composer: ['.chat-input-editor[data-lexical-editor="true"]', '.chat-input-editor[contenteditable="true"]']
  send: ['.send-button-container:not(.disabled, .stop)']
  stop: ['.send-button-container.stop', '.send-button-container svg[name="stop" i]']
  user_turn: ['.chat-content-item-user', '.segment-user']
  reply: ['.chat-content-item-assistant', '.segment-assistant']
  body: ['.markdown-container:not(.toolcall-content-text) > .markdown:not(:is(.thinking-container, .toolcall-flow, .toolcall-container) *)']
  finished: ['.segment-assistant-actions .icon-button', '.segment-assistant-actions:has(svg, button)', {css: .segment-assistant-actions, text: '\S'}]

  signed_out: ['.not-login-icon', '.next-sidebar-history-list__login']
  # Kimi can refuse after it has emptied the composer, or shown the user's turn.
  limit_notice:
    - {css: '.modal-container', text: '(?i)too many people|several chats open|(quota|credits) (is |are )?used up|额度已用完|人太多'}
    - {css: '.chat-editor .chat-input-bar', text: '(?i)(quota|credits) (is |are )?used up|额度已用完'}

  model_button: ['[data-testid="model-select-trigger"]', '.current-model']
  model_row: ['.model-item']
  toolkit: ['[data-testid="toolkit-trigger-btn"]']
  file_input: ['label.toolkit-item input[type="file"]', 'input[type="file"]']
  file_chip: ['.file-card-container']
  file_remove: [{css: '.file-card-delete', hidden: true}]
  uploading: ['.file-card-container:is(.parsing, :has(.parsing))']

identity: [data-archer-id]
streams:
  - url: '\.ChatService/Chat(\?|$)'

gates:
  - {when: 'visible("signed_out")', after: 700ms, fail: login_required} # guests get a composer too

conversation: {id: '/chat/([0-9a-f]{8}-[0-9a-f-]{27})', url: 'https://www.kimi.com/chat/{id}?chat_enter_method=history'}
model: {current: model_button, open: [{click: model_button}], option: model_row}
attach:
  open: [{if: '!visible("file_input")', click: toolkit}]
  input: file_input
  chip: file_chip
  remove: file_remove
  busy: 'visible("uploading")'

steps:
  - navigate: https://www.kimi.com/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !enabled("stop")'
  - extract: body

markdown:
  drop:
    - '.thinking-container, .toolcall-flow, .toolcall-container, .toolcall-content-text'
    - '.segment-assistant-actions, .segment-avatar, .okc-cards-container, .upgrade-membership, .markdown-table > header, .table-actions'
  code: [{block: .segment-code, language: .segment-code-lang}]
  math: [.katex-wrapper]
  citations: [{match: .pua-ref-cite-tag, title: data-site-name}, a.site-item]
