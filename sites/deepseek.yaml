recipe: 1
id: deepseek
name: DeepSeek
url: https://chat.deepseek.com/
login: required
evidence: {date: 2026-11, basis: public source code}
max_prompt: 2621440
use: [cloudflare, notices]

selectors:
  composer: ['textarea[name="search"]', 'textarea#chat-input']
  # Send and stop are one unlabelled element, told apart by its icon, or by
  # being enabled while the composer is empty.
  send:
    - '.ds-button--primary.ds-button--circle:not(.ds-button--disabled, :has(path[d^="M2 4.88"], .ds-icon-stop))'
    - '[role="button"]:has(path[d^="M8.3125"]):not(.ds-button--disabled)'
  stop:
    - '[role="button"]:has(path[d^="M2 4.88"], .ds-icon-stop):not(.ds-button--disabled)'
    - 'body:has(textarea[name="search"]:placeholder-shown):not(:has(.ds-animated-size-item)) .ds-button--primary.ds-button--circle:not(.ds-button--disabled, :has(path[d^="M8.3125"]))'
  user_turn:
    - '.ds-message:has(.ds-collapsible-text, .fbb737a4):not(:has(.ds-markdown))'
    - '.ds-message:not(:has(.ds-markdown, .ds-think-content))'
  reply: ['[data-virtual-list-item-key]:has(.ds-markdown, .ds-think-content)', '.ds-message:has(.ds-markdown, .ds-think-content)']
  body: ['.ds-markdown.ds-assistant-message-main-content', '.ds-markdown:not(.ds-think-content *)']
  finished: ['.ds-message ~ .ds-flex [role="button"]']

  signed_out: ['.ds-sign-in-form-wrapper']
  signed_in: ['textarea[name="search"]']
  challenge: ['#captcha-container, awswaf-captcha', 'iframe[src*="hcaptcha.com"][src*="frame=challenge"]', '.h-captcha iframe']
  firewall: [{css: 'script[src*="awswaf.com"][src*="captcha"]', hidden: true}]
  send_failed: ['[data-virtual-list-item-key]:not(:has(~ * .ds-collapsible-text)) .ds-button--warning']
  failure_words:
    - css: ':is([data-virtual-list-item-key]:not(:has(~ * .ds-collapsible-text)), .ds-toast) :is(div, span):not(:has(div), :is(.ds-collapsible-text, .ds-markdown) *)'
      text: '(?i)too frequent|过于频繁|check network|server (is )?busy|网络|繁忙'
  withdrawn:
    - {css: '.ds-markdown:not(.ds-think-content *)', text: '^([^.:"“]{0,30} beyond my current scope\.?( [^.]{0,50}\.?)?|你好，这个问题我暂时无法回答.{0,20})$'}
  limit_notice: [{css: '.ds-toast', text: '(?i)too frequent|过于频繁'}]

  think_button: [{css: '.ds-toggle-button', text: 'DeepThink|深度思考'}, '.ds-toggle-button:has(~ .ds-toggle-button)']
  search_button: [{css: '.ds-toggle-button', text: 'Search|搜索'}, '.ds-toggle-button ~ .ds-toggle-button']
  file_input: ['input[type="file"]']
  file_chip: ['.ds-animated-size-item']
  uploading: [{css: '.ds-animated-size-item', text: '(?i)(uploading|parsing|上传中|解析中)[.…\s\d%]*$'}]

identity: [data-virtual-list-item-key]
streams:
  - {url: '/api/v0/chat/(completion|continue|resume_stream|regenerate)', done: '"FINISHED"'}

gates:
  - {when: 'visible("challenge")', fail: captcha_required}
  - {when: 'visible("firewall") && title contains "Human Verification"', fail: captcha_required}
  - {when: 'visible("signed_out") || url matches `^https://[^/]+/sign_in`', fail: login_required}
  - when: 'ask.sent && text("failure_words") matches "too frequent|过于频繁"'
    fail: access_blocked
    quote: failure_words
  - when: 'ask.sent && visible("send_failed") && !request.open && request.status != 429 && !visible("limit_notice")'
    fail: site_error
    quote: failure_words
  # Continue fetches the rest of the same reply.
  - {when: 'reply.has("continue_button") && !request.open', click: continue_button}
  - when: '!reply.has("continue_button") && !request.open && !enabled("stop") && request.saw(`status".{0,30}"INCOMPLETE"`)'
    after: 700ms
    fail: answer_interrupted
  - {when: 'reply.has("withdrawn") && reply.has("finished")', fail: site_error, message: DeepSeek withdrew its answer., quote: withdrawn}

conversation: {id: '/a/chat/s/([0-9a-f]{8}-[0-9a-f-]{27})', url: 'https://chat.deepseek.com/a/chat/s/{id}'}
think:
  on: 'attr("think_button", "aria-pressed") == "true" || attr("think_button", "class") contains "--selected"'
  enable: [{click: think_button}]
search:
  on: 'attr("search_button", "aria-pressed") == "true" || attr("search_button", "class") contains "--selected"'
  enable: [{click: search_button}]
attach: {input: file_input, chip: file_chip, busy: 'visible("uploading")'}

steps:
  - navigate: https://chat.deepseek.com/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !enabled("stop")'
  - extract: body

markdown:
  drop: [.ds-think-content, .md-code-block-banner-wrap]
  code: [.md-code-block]
  citations: ['a:has(.ds-markdown-cite), .ds-markdown-cite']
