recipe: 1
id: doubao
name: Doubao
url: https://www.doubao.com/chat/
login: required
evidence: {date: 2026-09, basis: public source code}
use: [notices]

# Several builds coexist, with and without test ids: keep every fallback.
selectors:
  composer:
    - '[data-guidance-input-boundary] [contenteditable="true"][role="textbox"]'
    - '.tiptap.ProseMirror[contenteditable="true"]'
    - 'textarea.semi-input-textarea'
    - 'textarea[data-testid="chat_input_input"]'
    - '[data-slate-editor="true"]'
  send: ['#flow-end-msg-send', '[data-testid="chat_input_send_button"]']
  stop: ['[class*="break-btn"]', '[data-testid="chat_input_local_break_button"]']
  user_turn: ['[data-testid="send_message"]', '[data-message-id].justify-end', '.v_list_row:has([class*="bg-g-send-msg-bubble"])', '[class*="bg-g-send-msg-bubble"]']
  reply:
    - '[data-testid="receive_message"]'
    - '[data-reply-message="true"]'
    - '.v_list_row[data-observe-row]:has([data-message-id], .md-box-root):not(:has([class*="bg-g-send"], [data-testid="send_message"], [data-message-id].justify-end))'
    - '[data-message-id]:not(.justify-end, [data-testid="send_message"] *, :has([class*="bg-g-send"]))'
  body: ['.md-box-root', '.flow-markdown-body']
  finished: ['[data-foundation-type="receive-message-action-bar"] button', '[data-testid="message_action_copy"]']
  busy: [{css: '[data-streaming="true"]', hidden: true}]

  signed_out: ['[data-testid="to_login_button"]']
  challenge: ['iframe[src*="verifycenter/captcha"]', 'iframe[src*="captcha"]', {css: '[role="dialog"]', text: '人机验证|完成安全验证|拖动滑块'}]
  limit_notice: [{css: '.semi-toast', text: '上限|频繁'}]
  error_notice: ['.semi-toast-error']

  model_button: ['[data-valid-btn="model-select-action-btn"]', {css: '#input-engine-container button[aria-haspopup="menu"]', text: '快速|思考|专家'}]
  model_row: ['[role="menuitem"]']
  think_row: [{css: '[role="menuitem"]', text: '^(思考|Think)'}]
  fast_row: [{css: '[role="menuitem"]', text: '^(快速|Fast)'}]
  file_input: ['input[data-testid="upload-file-input"]', 'input[type="file"]']

identity: [data-message-id, data-observe-row]
streams:
  - {url: 'chat/completion', done: 'SSE_REPLY_END'}

gates:
  - {when: 'visible("challenge")', fail: captcha_required}
  - {when: 'url contains "/security/doubao-region-ban"', fail: login_required, message: Doubao asks visitors from this region to sign in.}
  - {when: 'visible("signed_out")', after: 700ms, fail: login_required} # guests get a composer too

conversation: {id: '/chat/(\d+)(?:[/?#]|$)', url: 'https://www.doubao.com/chat/{id}'}
model: {current: model_button, open: [{click: model_button}], option: model_row}
think: # one of the models, so it gives way to --model
  on: 'text("model_button") matches "思考|Think" && (ask.think || ask.model == "")'
  enable: [{click: model_button}, {click: think_row}]
  disable: [{click: model_button}, {click: fast_row}]
attach: {input: file_input}

steps:
  - navigate: https://www.doubao.com/chat/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !reply.has("busy") && !enabled("stop")'
  - extract: body

markdown:
  drop: ['[data-foundation-type="receive-message-action-bar"], [data-foundation-type="receive-message-suggest-foundation"]']
  code: ['[class*="code-block-element-"]']
  math: [{match: '[copy-text]:has(.katex), [copy-text][class*="math"]', attr: copy-text}]
  files: ['[data-plugin-identifier="block_type:10052"]']
  redirects: ['^https://link\.wtturl\.cn/\?(?:[^#]*&)?target=([^&#]+)']
