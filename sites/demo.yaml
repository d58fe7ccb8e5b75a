# A practice page built into awa. It is not an AI, needs no network and has no
# quota. The recipe is an ordinary one, and a good one to copy.
recipe: 1
id: demo
name: awa demo
url: https://demo.awa.localhost/
login: none
evidence: {basis: the page is built into awa}
identity: [data-id]

selectors:
  composer: ['textarea[name="prompt"]']
  send: ['[data-testid="send"]']
  stop: ['[data-testid="stop"]']
  user_turn: ['[data-role="user"]']
  reply: ['[data-role="assistant"]']
  body: ['.answer']
  finished: ['[data-testid="copy"]']
  temporary_on: ['[data-testid="temporary"]']
  model: ['[data-testid="model"]']
  model_row: ['[role="menuitemradio"]']
  think: ['[data-testid="think"]']
  search: ['[data-testid="search"]']
  file_input: ['input[type="file"]']
  file: ['.chip']

conversation:
  id: '/c/([0-9a-f]{12})$'
  url: https://demo.awa.localhost/c/{id}
temporary:
  url: https://demo.awa.localhost/?temporary
  on: 'visible("temporary_on")'
model: {current: model, open: [{click: model}], option: model_row}
think: {on: 'attr("think", "aria-pressed") == "true"', enable: [{click: think}]}
search: {on: 'attr("search", "aria-pressed") == "true"', enable: [{click: search}]}
attach: {input: file_input, chip: file}

steps:
  - navigate: https://demo.awa.localhost/
  - fill: composer
  - submit: {click: send}
  - poll:
      until: 'reply.has("finished") && !enabled("stop")'
  - extract: {from: body}

markdown:
  drop: ['.thinking']
