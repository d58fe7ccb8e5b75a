recipe: 1
id: gemini
name: Gemini
url: https://gemini.google.com/app
login: optional
evidence: {date: 2026-11, basis: public source code and page captures}
max_prompt: 32000 # the editor silently drops the rest
use: [notices]

selectors:
  composer: ['rich-textarea .ql-editor[contenteditable="true"]', '.ql-editor[contenteditable="true"]']
  send: ['gem-icon-button.send-button:not(.stop) button', 'button.send-button:not(.stop)', '[data-test-id="send-button-container"] button:not(.stop, .stop *)']
  stop: ['.send-button.stop', ':is(input-area-v2, [data-test-id="send-button-container"]) mat-icon[fonticon="stop"]']
  user_turn: ['user-query']
  reply: ['model-response']
  body:
    - 'message-content :is(.markdown-main-panel, .markdown):not(:is(model-thoughts, thinking-overlay, .thoughts-container) *)'
    - 'message-content:not(:is(model-thoughts, thinking-overlay, .thoughts-container) *)'
  finished:
    - {css: '.response-footer.complete', hidden: true}
    - {css: 'model-response:not(:has(.response-footer)) message-actions', hidden: true}
  busy: [{css: '.markdown-main-panel[aria-busy="true"]', hidden: true}] # outlasts the stop button

  signed_out: ['a[href*="accounts.google.com/ServiceLogin"]']
  signed_in: [{css: 'a[href*="accounts.google.com/SignOutOptions"]', hidden: true}]
  refuse_cookies: ['form:has(input[name="set_eom"][value="true"]) :is(button, input[type="submit"])']
  limit_notice: [{css: 'mat-snack-bar-container, .error-message', text: '(?i)reached your .{0,30}limit'}]
  limit_in_reply:
    - {css: 'model-response:has(.response-footer.complete, message-actions) .markdown, .error-message', text: '^You.ve reached your (\S+ ){0,3}limit( (for|on|until) [^.]{0,80})?\.?( (Try again|Your limit|It) [^.]{0,80}\.?)?$'}
  error_notice: [{css: 'mat-snack-bar-container', text: '\(\d+\)|Something went wrong'}, {css: '.error-message', text: '\S'}]
  error_in_reply: [{css: 'model-response :is([role="alert"], .error-message):not(.markdown *, .cdk-visually-hidden)', text: '\S'}]
  # Some errors come as an ordinary reply, which only its whole text gives away.
  error_reply:
    - css: 'message-content .markdown'
      text: '^(I encountered an error doing what you asked\.?( Could you try again\?| Please try again\.)?|(Sorry, s|S)omething went wrong( \(\d+\)\.?|\. Please try your request again\.))$'

  temporary_button: ['temp-chat-button button', '[data-test-id="temp-chat-button"]']
  temporary_on: [{css: 'chat-window.is-temporary-chat, .temp-chat-on', hidden: true}]
  model_button: ['[data-test-id="bard-mode-menu-button"]']
  model_row: ['[data-test-id^="bard-mode-option-"]']
  think_menu: [{css: 'gem-menu-item, [role^="menuitem"]', text: '^Thinking level'}]
  think_high: [{css: 'gem-menu-item, [role^="menuitem"]', text: '^High'}]
  think_low: [{css: 'gem-menu-item, [role^="menuitem"]', text: '^Low'}]
  upload_menu: ['button[aria-label="Upload & tools"]', 'simplified-input-menu button', 'button.upload-card-button']
  file_input: ['images-files-uploader input[type="file"]', 'input[type="file"]']
  file_chip: ['uploader-file-preview']
  file_remove: [{css: 'uploader-file-preview button:is([data-test-id="cancel-button"], .cancel-button, [aria-label^="Remove"])', hidden: true}]
  uploading: ['uploader-file-preview :is([role="progressbar"], progress, mat-progress-bar, mat-progress-spinner)']

identity: [id]
streams:
  - url: 'BardFrontendService/StreamGenerate'

gates:
  - {when: 'url matches `^https://[^/]+/sorry/`', fail: captcha_required}
  - {when: 'url startsWith "https://accounts.google.com/"', after: 500ms, fail: login_required}
  - {when: 'reply.has("error_reply") && reply.has("finished")', fail: site_error, quote: error_reply}
  - {when: 'url startsWith "https://consent.google.com/" && visible("refuse_cookies")', click: refuse_cookies}

conversation: {id: '/(?:app|gem/[\w-]+)/([0-9a-f]{12,})', url: 'https://gemini.google.com/app/{id}'}
temporary:
  # Guests lack the button. An account that lacks it is refused, since its chats are kept.
  available: '!visible("signed_out") && (visible("temporary_button") || visible("temporary_on") || visible("signed_in"))'
  on: 'visible("temporary_on")'
  enable: [{click: temporary_button}]
model: {current: model_button, open: [{click: model_button}], option: model_row, label: '.label'}
think:
  open: [{click: model_button}, {click: think_menu}, {wait: 'visible("think_high")'}]
  on: 'attr("think_high", "aria-checked") == "true"'
  enable: [{click: think_high}]
  disable: [{click: think_low}]
attach:
  open: [{click: upload_menu}]
  input: file_input
  chip: file_chip
  remove: file_remove
  busy: 'visible("uploading")'

steps:
  - navigate: https://gemini.google.com/app
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !reply.has("busy") && !enabled("stop")'
  - extract: body

markdown:
  drop: ['model-thoughts, thinking-overlay, .thoughts-container', 'message-actions, .response-container-header, .avatar-gutter, .table-footer']
  code: [{block: code-block, language: '.code-block-decoration > span'}]
  citations: ['source-footnote, source-inline-chip, sources-carousel-inline', 'sources-list:has(a[href])']
  files:
    - {match: immersive-entry-chip, name: '[data-test-id="artifact-text"]'}
    - {match: generated-file, name: '[data-test-id="file-name"]'}
  redirects: ['^https://www\.google\.com/url\?(?:[^#]*&)?(?:q|url)=([^&#]+)', '^https://www\.google\.com/search\?q=(https?(?::|%3A)[^&#]+)']
  tracking: [utm_source=gemini]
