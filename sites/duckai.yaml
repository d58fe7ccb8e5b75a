recipe: 1
id: duckai
name: Duck.ai
url: https://duck.ai/
login: none
evidence: {date: 2026-11, basis: public source code}
max_prompt: 16000

selectors:
  composer: ['textarea[name="user-prompt"]', '[data-testid="duckai-chat-input"] textarea']
  send: ['[data-testid="duckai-chat-input"] button[type="submit"]']
  stop: ['button[aria-label="Stop generating"]']
  user_turn: ['[data-testid="user-message"]']
  reply: ['div[id*="-assistant-message-"]:not([id^="heading-"]):not([data-activeresponse="false"])']
  body: ['[data-dark-theme]']
  finished: ['button[data-copyairesponse]']
  consent: ['button[data-testid="DUCKAI_ONBOARDING_AGREE"]']
  challenge: ['[data-testid^="anomaly-modal"]']

identity: [id]

streams:
  - {url: '/duckchat/v1/chat', done: '\[DONE\]'}

gates:
  - {when: 'visible("challenge")', fail: captcha_required}
  - {when: 'visible("consent")', click: consent}

steps:
  - navigate: https://duck.ai/
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !enabled("stop")'
  - extract: body
