# The classic app, with all that other tools for it expect.
recipe: chatgpt
url: https://chatgpt.com/
title: ChatGPT
editor: prosemirror
chat: /c/{{id}}
provisional: /c/WEB:{{id}}
temporary: /?temporary-chat=true
models: [{name: GPT-5.2}, {name: GPT-5.2 Mini}, {name: GPT-5.2 Pro, locked: true}]
routes:
  /api/auth/session: '{"user": {"id": "user-1", "email": "user@example.com"}}'
  /backend-api/me: '{"id": "user-1", "email": "user@example.com"}'
stream:
  url: /backend-api/f/conversation
  resume: /backend-api/f/conversation/resume
  text: 'data: {"p":"/message/content/parts/0","o":"append","v":{{text}}}'
  done: 'data: [DONE]'

page: |
  <main>
    <header>
      <button data-testid="model-switcher-dropdown-button" aria-haspopup="menu" x-press="menu:model">{{model}}</button>
      <button aria-label="Turn on temporary chat" x-if="!temporary && !turns && !guest" x-on="on:temporary"></button>
      <button aria-label="Turn off temporary chat" x-if="temporary" x-on="off:temporary"></button>
      <button data-testid="login-button" x-if="guest">Log in</button>
    </header>
    <div class="scroll">
      <template x-each="turns">
        <section data-testid="conversation-turn-{{replyRow}}" data-turn="user">
          <h5 class="sr-only">You said:</h5>
          <div data-message-author-role="user" data-message-id="{{userId}}">
            <div class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</div><div x-if="promptHTML" x-html="promptHTML"></div>
          </div>
          <button data-testid="copy-turn-action-button" aria-label="Copy message"></button>
        </section>
        <section data-testid="conversation-turn-{{replyNumber}}" data-turn="assistant" x-if="started">
          <h6 class="sr-only">ChatGPT said:</h6>
          <div x-if="thinking"><button>Thought for 2s</button><p>{{thinking}}</p></div>
          <div x-if="status">{{status}}<button x-on="skip">Answer now</button></div>
          <div data-message-author-role="assistant" data-message-id="{{id}}" data-message-model-slug="{{modelId}}">
            <div class="markdown prose" x-each="blocks" x-html="html"></div>
            <div x-if="replyNotice" x-html="replyNotice"></div>
          </div>
          <div x-if="done"><button data-testid="copy-turn-action-button" aria-label="Copy response" x-on="copy"></button></div>
        </section>
      </template>
    </div>
    <div x-html="notice"></div>
    <form>
      <div role="group" aria-label="{{label}}" x-each="files">
        <button type="button" x-class="cursor-wait: uploading">{{label}}</button><button type="button" aria-label="Remove file" x-on="remove"></button>
      </div>
      <div id="prompt-textarea" class="ProseMirror" contenteditable="true" x-use="editor"></div>
      <input id="upload-files" type="file" multiple hidden x-use="files">
      <button type="button" data-testid="composer-plus-btn" aria-label="Add files and more"></button>
      <button id="composer-submit-button" data-testid="send-button" aria-label="Send prompt" x-if="!busy" x-attr="disabled: !ready" x-on="send"></button>
      <button id="composer-submit-button" data-testid="stop-button" aria-label="Stop streaming" x-if="busy" x-on="stop"></button>
    </form>
  </main>
  <div role="menu" class="popover" x-if="menu=model">
    <div role="menuitemradio" data-testid="model-switcher-{{id}}" aria-checked="{{chosen}}" aria-disabled="{{locked}}" x-each="models" x-on="pick">{{name}}</div>
  </div>

markdown:
  code: '<pre><div><div><div>{{Lang}}</div><button aria-label="Copy" x-on="copyCode:{{n}}"></button><button>Run</button></div><div id="code-block-viewer" class="cm-editor"><div class="cm-scroller"><div class="cm-content">{{{lines}}}</div></div></div></div></pre>'
  line: '<span>{{text}}</span>'
  betweenLines: '<br>'
  cite: '<span data-testid="webpage-citation-pill"><a href="{{url}}?utm_source=chatgpt.com"><span>{{title}}</span></a></span>'

gates:
  login:
    html: '<div role="dialog" id="modal-expired-session" data-testid="modal-expired-session"><h2>Your session has expired</h2><button>Log in</button></div>'
  wall:
    html: '<div role="dialog" id="modal-no-auth-login" data-testid="modal-no-auth-login"><h2>Log in or sign up</h2><button>Log in</button></div>'
  consent:
    html: '<div role="dialog" id="modal-no-auth-rate-limit" data-testid="modal-no-auth-rate-limit"><h2>Thanks for trying ChatGPT</h2><button x-on="login">Log in</button><a href="#" x-on="dismiss">Stay logged out</a></div>'
  challenge:
    at: page
    title: Just a moment...
    html: '<form id="challenge-form"><label><input type="checkbox">Verify you are human</label></form>'
  limit:
    at: reply
    words: You've reached our limit of messages per hour. Please try again later.
    html: '<div class="text-token-text-error">{{words}}</div>'
  error:
    at: reply
    words: Something went wrong while generating the response.
    html: '<div class="text-token-text-error">{{words}}</div><button x-on="regenerate">Retry</button>'
