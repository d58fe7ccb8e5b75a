recipe: 1
id: duckai
name: Duck.ai
url: https://duck.ai/
login: none
evidence: {date: 2026-11, basis: public source code}
max_prompt: 16000
use: [notices]

selectors:
  composer: ['textarea[name="user-prompt"]', '[data-testid="duckai-chat-input"] textarea']
  send: ['[data-testid="duckai-chat-input"] button[type="submit"]', 'form[data-chat-footer] button[type="submit"]']
  # Present but disabled while idle. Its label is its only mark.
  stop: ['button:is([aria-label="Stop generating"], [aria-label="停止生成"], [aria-label="Interrompi la generazione"])']
  user_turn: ['[data-testid="user-message"]']
  reply:
    - 'div[id*="-assistant-message-"]:not([id^="heading-"], [data-activeresponse="false"])'
    - '[data-activeresponse="true"]'
  body: ['[data-dark-theme]', '.space-y-4.whitespace-normal']
  finished: ['button[data-copyairesponse]']

  consent: ['button[data-testid="DUCKAI_ONBOARDING_AGREE"]', {css: ':is(dialog, [role="dialog"]) button', text: '^Agree and Continue$'}]
  challenge:
    - '[data-testid^="anomaly-modal"]'
    - {css: ':is(div, p, h2, h3):not(:has(div, p), :is(nav, aside, [role="navigation"], .sidebar, #sidebar, header, a, li, pre) *)', text: 'bots use DuckDuckGo too'}
  limit_notice:
    - css: '[role="alert"], :is(div, p, h2, h3):not(:has(div, p), :is(nav, aside, [role="navigation"], .sidebar, #sidebar, header, a, li, pre) *)'
      text: '(?i)maximum number of messages for one day|usage limit reached'
  limit_in_reply: [{css: '[role="alert"]', text: '(?i)maximum number of messages'}]
  error_notice:
    - {css: '[role="alert"]', text: '(?i)try again|problem with your connection'}
    - {css: ':is(h1, h2, h3, p):not(:is(nav, aside, a, li) *)', text: '^Oops! Something went wrong'}
  error_in_reply: [{css: '[id*="-assistant-message-"] [role="alert"]', text: '\S'}]

  model_button: ['[data-testid="model-picker-button"]']
  model_row: ['[data-testid^="model-picker-row-"]']
  think_button: ['[data-testid="duckai-reasoning-button"]']
  think_row: [{css: '[role="menuitemradio"], [role="radio"]', text: '^Reasoning'}]
  fast_row: [{css: '[role="menuitemradio"], [role="radio"]', text: '^Fast'}]
  tools_button: ['[data-testid="duckai-tools-button"]']
  search_row: [{css: '[role^="menuitem"], [role="option"]', text: '^Web Search'}]
  search_on: ['button[aria-label="Remove Web Search"]']
  file_input: ['input[type="file"][name="upload"]']

identity: [id]
streams:
  - {url: '/duckchat/v1/chat(\?|$)', done: '^(data: ?)?\[DONE\]'}

gates:
  - {when: 'visible("challenge") || request.status == 418', fail: captcha_required}
  # An error can come as a status, or as a frame inside an HTTP 200.
  - when: '(request.status >= 400 || request.saw(`"action": ?"error"`)) && request.saw(`ERR_INPUT_LIMIT`)'
    fail: prompt_too_long
  - when: 'request.saw(`"action": ?"error"`) && request.saw(`ERR_(RATE|CONVERSATION)_LIMIT`)'
    fail: access_blocked
  - when: 'request.saw(`"action": ?"error"`) && !visible("limit_notice")'
    fail: site_error
    quote: error_notice
  - when: 'request.saw(`^(data: ?)?(\[[^\]]*\] ?)*\[STOP_REASON:max_tokens\]`)'
    fail: answer_interrupted
    message: Duck.ai cut the answer at its length limit.
  - {when: 'visible("consent")', click: consent}

# History lives in the browser, so a chat opens only in the profile that made it.
conversation: {id: '[?&]chatID=([\w-]+)', url: 'https://duck.ai/?chatID={id}'}
model: {current: model_button, open: [{click: model_button}], option: model_row}
think:
  open:
    - {if: 'visible("think_button")', click: think_button} # not every model has it
    - {if: 'visible("think_button")', wait: 'visible("think_row")'}
  on: 'attr("think_row", "aria-checked") == "true"'
  enable: [{click: think_row}]
  disable: [{click: fast_row}]
search:
  on: 'visible("search_on")'
  enable: [{click: tools_button}, {click: search_row}]
  disable: [{click: search_on}]
attach: {input: file_input, accept: [image/*, .pdf]}

steps:
  - navigate: https://duck.ai/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !enabled("stop")'
  - extract: body

markdown:
  drop: ['[id^="heading-"][id*="-assistant-message-"], [data-message-actions]', '[data-streamdown="code-block-header"], [data-streamdown="code-block-actions"]']
  citations:
    - 'a[aria-label][tabindex]:haschild(span:only-child)'
    - 'p button[aria-haspopup][aria-label], li button[aria-haspopup][aria-label]:haschild(span)' # holds no address
    - 'section:haschild(h4):has(a[data-handled-by-react])'
