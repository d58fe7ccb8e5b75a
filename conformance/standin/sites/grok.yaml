url: https://grok.com/
title: Grok
editor: prosemirror
chat: /c/{{id}}
quirks: {decoy_ms: 300, no_enter: true}
models: [{name: Fast}, {name: Auto}, {name: Expert}, {name: Heavy, locked: true}]
stream:
  url: wss://grok.com/ws/mgw/
  transport: socket
  framing: socket
  text: '{"type":"response.chunk","channel":"CHANNEL_ASSISTANT_RESPONSE","text":{{text}}}'
  done: '{"type":"response.done"}'

page: |
  <main data-testid="drop-ui">
    <header>
      <a href="/sign-in" x-if="guest">Sign in</a><button x-if="!guest"><img alt="pfp" width="16" height="16"></button>
      <button aria-label="{{temporary ? Exit Private Chat : Switch to Private Chat}}" aria-pressed="{{temporary}}" x-if="!conversation && !guest" x-on="toggle:temporary"></button>
    </header>
    <div data-testid="chat-transcript-scroller" class="scroll">
      <template x-each="turns">
        <div data-plane-row><div id="response-{{userId}}">
          <div data-testid="user-message" role="article" class="message-bubble">
            <h2 class="sr-only">You</h2><span data-bubble-text class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</span><div data-bubble-text x-if="promptHTML" x-html="promptHTML"></div>
          </div>
          <button aria-label="Copy"></button>
        </div></div>
        <div data-plane-row x-if="started"><div id="response-{{id}}">
          <div data-testid="assistant-message" role="article" class="message-bubble">
            <h2 class="sr-only" id="turn-heading-{{id}}">Grok</h2>
            <div data-testid="conversation-trace-slot" x-if="thinking || status"><button data-testid="conversation-thought-toggle" x-on="skip">Thinking</button><p>{{thinking}}{{status}}</p></div>
            <div class="response-content-markdown" x-each="blocks"><div class="streamdown-chat-md" x-html="html"></div></div>
            <div x-html="replyNotice"></div>
          </div>
          <div data-testid="response-footer-actions" x-if="done"><div role="toolbar"><button aria-label="Copy response" x-on="copy"></button></div></div>
        </div></div>
      </template>
    </div>
    <div x-html="notice"></div>
    <form>
      <div role="list"><div role="listitem" x-each="files">{{label}}<span role="progressbar" x-if="uploading">…</span><button type="button" aria-label="Remove" x-on="remove"></button></div></div>
      <textarea aria-label="Ask Grok anything" x-attr="hidden: !decoy"></textarea>
      <div data-testid="chat-input" x-if="!decoy"><div class="tiptap ProseMirror" contenteditable="true" role="textbox" aria-label="Message Grok" x-use="editor"></div></div>
      <input type="file" name="files" multiple hidden x-use="files">
      <button type="button" data-testid="attach-button"></button>
      <button type="button" id="model-select-trigger" aria-label="Model: {{model}}" aria-haspopup="menu" x-press="menu:model">{{model}}</button>
      <button type="button" aria-label="Enter voice mode" x-if="!filled && !busy" x-on="voice"></button>
      <button type="submit" data-testid="chat-submit" aria-label="Send" x-if="filled && !busy" x-attr="disabled: !ready || uploading" x-on="send"></button>
      <button type="button" aria-label="Stop" x-if="busy" x-on="stop"></button>
    </form>
  </main>
  <div role="menu" class="popover" x-if="menu=model">
    <div role="menuitemradio" aria-checked="{{chosen}}" x-each="models" x-on="pick"><div>{{name}}</div><div>Powered by Grok</div></div>
  </div>

markdown:
  code: '<div class="not-prose"><div data-markdown-code data-code-card><div><bdi>{{Lang}}</bdi><button aria-label="Copy code" x-on="copyCode:{{n}}"></button></div><pre><code><span>{{code}}</span></code></pre></div></div>'

gates:
  login:
    url: https://accounts.x.ai/sign-in
    html: '<h1>Log into your account</h1>'
  wall:
    at: notice
    html: '<div data-testid="anon-paywall-sign-up-card"><p>Continue your conversation</p><a href="/sign-up">Sign up for free</a></div>'
  consent:
    html: '<div id="onetrust-consent-sdk"><div id="onetrust-pc-sdk" role="dialog"><button id="accept-recommended-btn-handler" x-on="accept">Allow All</button><button class="ot-pc-refuse-all-handler" x-on="dismiss">Reject All</button></div></div>'
  challenge:
    at: page
    title: Just a moment...
    html: '<form id="challenge-form"><label><input type="checkbox">Verify you are human</label></form>'
  limit:
    at: reply
    words: 16 hours 5 minutes before limit is gone
    html: '<div><h3>{{words}}</h3><p>Wait or upgrade to SuperGrok</p></div>'
  error:
    at: reply
    words: Grok was unable to finish replying.
    html: '<div><p>{{words}}</p><button x-on="regenerate">Retry</button></div>'
