# The signed-in app shell.
url: https://chatgpt.com/
title: ChatGPT
editor: prosemirror
chat: /c/{{id}}
provisional: /c/local-chatgpt:{{id}}
temporary: /?temporary-chat=true
quirks: {decoy_ms: 300, paste_chip_over: 10000, keep_turns: 5}
models: [{name: GPT-5.6}, {name: GPT-5.6 Mini}, {name: GPT-5.6 Pro, locked: true}]
stream:
  url: /backend-api/f/conversation
  resume: /backend-api/f/conversation/resume
  text: 'data: {"p":"/message/content/parts/0","o":"append","v":{{text}}}'
  done: 'data: [DONE]'
  abort: true

page: |
  <main>
    <header>
      <button aria-label="Turn on temporary chat" x-if="!temporary && !turns" x-on="on:temporary"></button>
      <button aria-label="Turn off temporary chat" x-if="temporary" x-on="off:temporary"></button>
    </header>
    <div class="scroll">
      <div data-turn-key="{{userId}}" x-each="turns"><div data-talvt-turn-state="{{streaming ? in_progress : complete}}">
        <div data-chatgpt-search-unit-key="fallback-turn-{{index}}:0:user">
          <div data-user-message-bubble="true"><div class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</div><div x-if="promptHTML" x-html="promptHTML"></div></div>
          <button aria-label="Copy message"></button>
        </div>
        <div data-response-starting x-if="waiting"></div>
        <div data-chatgpt-search-unit-key="fallback-turn-{{index}}:2:assistant" data-chatgpt-search-message-ids="{{id}}" x-if="started">
          <h4 class="sr-only" data-conversation-role="assistant">ChatGPT said:</h4>
          <div x-if="thinking"><button>Thought for 2s</button><p>{{thinking}}</p></div>
          <div x-if="status">{{status}}<button x-on="skip">Answer now</button></div>
          <div data-chatgpt-selection-message-id="{{id}}">
            <div data-markdown-text-style="assistant-message" x-each="blocks"><div data-dil-response x-html="html"></div></div>
          </div>
          <div x-html="replyNotice"></div>
        </div>
        <div class="turn-action-controls" x-if="done"><button aria-label="Copy" x-on="copy"></button><button aria-label="Regenerate response" x-on="regenerate"></button></div>
      </div></div>
    </div>
    <div x-html="notice"></div>
    <textarea id="pending-home-input" placeholder="Ask ChatGPT" x-if="decoy"></textarea>
    <form data-chatgpt-composer hidden><div class="ProseMirror" contenteditable="true" role="textbox"></div><button type="submit" aria-label="Send"></button></form>
    <form data-chatgpt-composer x-if="!decoy">
      <div data-composer-attachments>
        <div x-each="files"><span>{{label}}</span><div role="progressbar" x-if="uploading">…</div><button type="button" aria-label="Remove {{label}}" x-on="remove"></button></div>
      </div>
      <div class="ProseMirror" contenteditable="true" role="textbox" data-composer-markdown x-use="editor"></div>
      <input type="file" multiple hidden x-use="files">
      <button type="button" aria-label="Add files and more"></button>
      <button type="button" aria-label="Select ChatGPT model" aria-haspopup="menu" x-press="menu:model">{{model}}</button>
      <button type="submit" aria-label="Send" x-if="filled && !busy" x-attr="disabled: !ready" x-on="send"></button>
      <button type="button" aria-label="Stop" x-if="busy" x-on="stop"></button>
    </form>
  </main>
  <div role="menu" class="popover" x-if="menu=model">
    <div data-model-picker-power-slider><span role="slider" tabindex="0" aria-valuenow="1">Medium</span></div>
    <button data-model-picker-view-toggle x-on="submenu:models">Models</button>
    <div x-attr="inert: !submenu">
      <div role="menuitemradio" aria-checked="{{chosen}}" aria-disabled="{{locked}}" x-each="models" x-on="pick">{{name}}</div>
    </div>
  </div>

markdown:
  strong: '<span data-d-default-strong>{{{html}}}</span>'
  em: '<span data-d-font-style="italic">{{{html}}}</span>'
  code: '<div data-markdown-copy="code-block"><div data-markdown-copy="exclude">{{Lang}}<button aria-label="Copy" x-on="copyCode:{{n}}"></button></div><code class="whitespace-pre">{{code}}</code></div>'
  table: '<div data-d-component="table">{{{table}}}</div>'
  math: '<span data-math-source="{{tex}}">{{{katex}}}</span>'
  displayMath: '<span data-math-source="{{tex}}"><span class="katex-display">{{{katex}}}</span></span>'
  katex: '<span class="katex"><span class="katex-html" aria-hidden="true">{{glyphs}}</span></span>'
  cite: '<span data-d-component="badge">{{title}}</span>'

gates:
  login:
    url: /auth/login
    html: '<h1>Get started</h1><button data-testid="login-button">Log in</button>'
  challenge:
    at: page
    title: Just a moment...
    html: '<form id="challenge-form"><label><input type="checkbox">Verify you are human</label></form>'
  limit:
    at: notice
    words: You've hit your usage limit. It resets in 3 hours.
    html: '<div role="alert">{{words}}</div>'
  error:
    at: reply
    words: Something went wrong while generating the response.
    html: '<div role="alert" class="text-token-text-error">{{words}}</div><button x-on="regenerate">Retry</button>'
