recipe: 1
id: perplexity
name: Perplexity
url: https://www.perplexity.ai/
login: required # guests get a composer, but are often refused after sending
evidence: {date: 2026-11, basis: public source code and page captures}
use: [cloudflare, onetrust, notices]

# Labels are translated, but the icons' names are not.
selectors:
  composer: ['#ask-input', '[data-lexical-editor="true"][contenteditable="true"]']
  send: ['button[aria-label="Submit"]', 'button:has(use:is([*|href="#pplx-icon-arrow-up"], [*|href="#pplx-icon-arrow-right"])):not(nav *, aside *, .prose *)']
  stop: ['button[aria-label^="Stop response"]', 'button:has(use[*|href^="#pplx-icon-player-stop"])', 'button[aria-label="Stop"]']
  user_turn: ['[data-message-bubble="right"]', '[class~="group/user-bubble"]', '[class~="group/query"]']
  reply: ['[data-workflow-final-text]', '[id^="markdown-content-"]']
  body: ['.prose[data-renderer="lm"]', 'div.prose']
  finished:
    - 'button:has(use[*|href="#pplx-icon-repeat"])'
    - 'button[aria-label^="Rewrite"]'
    - 'button:is([aria-label="Copy"], :has(use[*|href="#pplx-icon-copy"])):not(.prose *)'

  login_dialog: [{css: 'dialog, [role="dialog"]', text: 'Sign in to continue'}]
  # The login wall can be an ordinary, finished answer.
  login_reply:
    - css: 'div.prose'
      text: '(?i)^(sign up|registrier|melden? |inscri|reg[ií]str|cadastr|请?注册|サインアップ|登録).{0,30}(repeat your request|wiederhol|répét|repit|ripet|重复|重试|繰り返).{0,30}$'
  limit_notice: [{css: 'dialog, [role="dialog"]', text: '(?i)(hit|reached) .{0,60}limit'}]

  model_button: ['button[aria-label="Choose a model"]']
  model_row: ['[role="menuitemradio"]']
  think_switch: ['[role="menu"] [role="switch"]', '[role="switch"]']
  file_input: ['input[type="file"]']

identity: [data-workflow-entry, id]
streams:
  - url: '/rest/sse/perplexity_ask'

gates:
  - {when: 'reply.has("login_reply") && reply.has("finished")', fail: login_required, quote: login_reply}
  # After a whole answer, the same dialog is only an invitation.
  - when: 'visible("login_dialog") && !request.open && !(reply.has("finished") && reply.text("body") != "")'
    fail: login_required
    quote: login_dialog

conversation: {id: '/(?:session|search)/([\w.%-]{8,})', url: 'https://www.perplexity.ai/search/{id}'}
model: {current: model_button, open: [{click: model_button}], option: model_row, locked: 'use[*|href^="#pplx-icon-lock"]'}
think:
  open: [{click: model_button}, {wait: 'visible("model_row")'}]
  on: 'attr("think_switch", "aria-checked") == "true"'
  enable: [{click: think_switch}]
attach: {input: file_input}

steps:
  - navigate: https://www.perplexity.ai/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !enabled("stop")'
  - extract: body

markdown:
  drop: [.citation-nbsp]
  code: [{block: 'pre:has(.codeWrapper)', language: '[data-testid="code-language-indicator"]'}]
  citations:
    - {match: 'span.citation, a.citation, [data-pplx-citation]', attr: data-pplx-citation-url, title: aria-label}
