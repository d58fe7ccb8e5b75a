recipe: 1
id: copilot
name: Microsoft Copilot
url: https://copilot.com/chat
origins: [https://copilot.microsoft.com/]
login: required
evidence: {date: 2026-11, basis: public source code and a page capture}
use: [cloudflare, notices]

# Fallbacks run from the Microsoft 365 interface to the classic app.
frontends:
  - {name: m365, when: 'visible("m365_page")'}
  - {name: classic, when: 'visible("classic_page")'}

selectors:
  m365_page: [{css: 'body:has(#m365-chat-editor-target-element)', hidden: true}]
  classic_page: [{css: 'body:has(#userInput, [data-testid="composer-input"])', hidden: true}]

  composer: ['#m365-chat-editor-target-element', 'textarea#userInput', '[data-testid="composer-input"]']
  send: ['.fai-SendButton:not([aria-label="Stop generating"])', '[data-testid="submit-button"]']
  stop: ['button[aria-label="Stop generating"]', '[data-testid="stop-button"]']
  user_turn: ['[data-testid="chatQuestion"]', '[data-content="user-message"]']
  reply:
    - '[data-testid="copilot-message-div"]'
    - '.fai-CopilotMessage'
    - '[data-testid="copilot-message-reply-div"]'
    - '[data-testid="ai-message"], [data-content="ai-message"]'
  body:
    - '[data-testid="markdown-reply"]:not([data-message-type="Progress"], [data-message-type="Progress"] *)'
    - '[data-testid="ai-message-body"]'
    - '[class~="group/ai-message-item"]'
  finished: ['[data-testid="CopyButtonTestId"]', '[data-testid="copy-ai-message-button"]']
  busy: [{css: '.fai-CopilotMessage[aria-busy="true"]', hidden: true}]

  # Accounts pass through Microsoft's sign-in origins too, so only the form counts.
  login_wall: ['input[name="loginfmt"]', '[data-testid="anonymous-block-page-title"]']
  signed_out: ['[data-testid="sign-in-exp-chat-header-button"], [data-testid="sign-in-exp-landing-header-button"]', 'input[name="loginfmt"]']
  signed_in: ['#m365-chat-editor-target-element']
  region_block: ['[data-testid="region-block-title"]']
  challenge: ['[role="dialog"][aria-label="Security check required"]']
  refuse_cookies: ['[data-testid="cookie-banner-reject-button"]']

identity: [data-message-id, data-message-index, id]
streams:
  - {socket: '/m365Copilot/Chathub/', done: '"type": ?3\b'}
  - {socket: '/c/api/chat', done: '"event": ?"done"'}

gates:
  - {when: 'visible("challenge")', fail: captcha_required}
  - {when: 'visible("login_wall")', fail: login_required}
  - when: '!visible("composer") && (visible("signed_out") || url matches `^https://copilot[a-z.]+/[a-z]{2}-[a-zA-Z]{2}/?([?#]|$)`)'
    after: 700ms
    fail: login_required
  - {when: 'visible("region_block")', fail: access_blocked}
  - {when: 'request.saw(`"event": ?"error".*text-too-long`)', fail: prompt_too_long}
  - {when: 'request.saw(`"event": ?"error".*(throttled|over-turn-limit)`)', fail: access_blocked}
  - {when: 'request.saw(`"event": ?"error"`)', fail: site_error}
  - {when: 'visible("refuse_cookies")', click: refuse_cookies}

conversation: {id: '/chat/conversation/([0-9a-f]{8}-[0-9a-f-]{27})', url: 'https://copilot.com/chat/conversation/{id}'}

steps:
  - navigate: https://copilot.com/chat
  - fill: composer
  - submit: {click: send}
  - poll: 'reply.has("finished") && !reply.has("busy") && !enabled("stop")'
  - extract: body

markdown:
  drop:
    - '.fai-CopilotMessage__accessibleHeading, [data-testid="loading-message"], [data-testid="chat-suggestion"], [data-message-type="Progress"]'
    - '[data-testid="message-item-reactions"], [data-copy="false"]'
  code:
    - block: '[role="group"][aria-label="Code Preview"], .scriptor-component-code-block'
      language: '[data-testid="one-copilot-code-identity"]'
      copy: 'button[aria-label*="Copy"], button[data-testid*="opy"]'
