url: https://www.kimi.com/
title: Kimi
editor: lexical
chat: /chat/{{id}}
quirks: {no_enter: true, send_waits_for_files: true}
models: [{name: Instant}, {name: K3}, {name: K3 Swarm}]
stream:
  url: /apiv2/kimi.gateway.chat.v1.ChatService/Chat
  framing: connect
  text: '{"op":"append","block":{"text":{"content":{{text}}}}}'
  done: '{"done":{}}'

page: |
  <main>
    <header><div class="not-login-icon" x-if="guest">Log in</div></header>
    <div class="chat-content-list scroll">
      <template x-each="turns">
        <div class="chat-content-item chat-content-item-user" data-archer-id="{{userId}}"><div class="segment segment-user">
          <div class="user-content whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</div><div class="user-content" x-if="promptHTML" x-html="promptHTML"></div>
        </div></div>
        <div class="chat-content-item chat-content-item-assistant" data-archer-id="{{id}}" x-if="started"><div class="segment segment-assistant">
          <div class="segment-content-box"><div class="toolcall-rollup">
            <div class="toolcall-rollup__part" x-if="thinking || status"><div class="toolcall-flow"><div class="markdown-container toolcall-content-text"><div class="markdown">{{thinking}}{{status}}</div></div></div></div>
            <div class="toolcall-rollup__tail"><div class="markdown-container" x-each="blocks"><div class="markdown" x-html="html"></div></div></div>
          </div></div>
          <div class="segment-assistant-actions" x-if="done"><div class="icon-button" x-on="copy"><svg name="Copy"></svg></div></div>
        </div></div>
      </template>
    </div>
    <div class="chat-editor">
      <div class="chat-input-bar" x-html="notice"></div>
      <div class="file-card-container" x-class="parsing: uploading; error: failed" x-each="files">{{label}}<div role="button" class="file-card-delete" x-on="remove"></div></div>
      <div class="chat-input-editor" contenteditable="true" data-lexical-editor="true" role="textbox" x-use="editor"></div>
      <div class="icon-button" data-testid="toolkit-trigger-btn" x-on="menu:tools"><svg name="Add"></svg></div>
      <div role="button" class="current-model" data-testid="model-select-trigger" x-on="menu:model"><span class="name">{{model}}</span></div>
      <div class="send-button-container" x-class="disabled: !ready && !busy || uploading; stop: busy" x-on="sendOrStop"><svg name="{{busy ? stop : Send}}"></svg></div>
    </div>
  </main>
  <div class="popover" x-if="menu=model"><div class="model-item" x-class="checked: chosen" x-each="models" x-on="pick"><div class="name">{{name}}</div><div>For everyday use</div></div></div>
  <div class="popover" x-if="menu=tools">
    <label class="toolkit-item">Add files &amp; photos<input type="file" multiple hidden x-use="files"></label>
    <button class="toolkit-item" x-on="toggle:search">Web search</button>
  </div>

markdown:
  paragraph: '<div class="paragraph">{{{html}}}</div>'
  code: '<div class="segment-code"><header class="segment-code-header"><span class="segment-code-lang">{{Lang}}</span><div class="icon-button" x-on="copyCode:{{n}}">Copy</div></header><div class="syntax-highlighter"><pre class="language-{{lang}}"><code class="language-{{lang}}">{{code}}</code></pre></div></div>'
  table: '<div class="table markdown-table"><header class="table-actions"><span class="table-title">Table</span><div class="icon-button">Copy</div></header><div class="table-container">{{{table}}}</div></div>'
  math: '<span class="katex-wrapper math-inline">{{{katex}}}</span>'
  displayMath: '<span class="katex-wrapper math-display">{{{katex}}}</span>'
  katex: '<span class="katex"><span class="katex-html" aria-hidden="true">{{glyphs}}</span></span>'
  cite: '<a class="pua-ref-cite-tag" href="{{url}}" data-site-name="{{title}}"></a>'

gates:
  login:
    at: notice
    html: '<div class="next-sidebar-history-list__login">Log in to sync chat history</div>'
  limit:
    words: Your quota is used up. It resets in 3 hours.
    html: '<div class="modal-container"><p>{{words}}</p><button x-on="upgrade">Upgrade</button></div>'
