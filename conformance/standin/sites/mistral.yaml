url: https://chat.mistral.ai/work
title: Le Chat
editor: prosemirror
chat: /work/{{id}}
temporary: /incognito
stream:
  url: /api/chat
  framing: lines
  text: '15:{"json":{"patches":[{"op":"append","value":{{text}}}]}}'
  done: '8:null'

page: |
  <main>
    <header><a href="/incognito" aria-label="Incognito" x-if="!temporary && !guest" x-on="on:temporary">Incognito</a></header>
    <div class="scroll">
      <template x-each="turns">
        <div class="group/message" id="{{userId}}" data-message-id="{{userId}}" data-message-author-role="user" data-message-version="0">
          <div class="select-text whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</div><div class="select-text" x-if="promptHTML" x-html="promptHTML"></div>
          <div class="text-hint">1:04pm</div>
        </div>
        <div class="group/message" id="{{id}}" data-message-id="{{id}}" data-message-author-role="assistant" data-message-version="0" x-if="started">
          <template x-if="thinking || status">
            <button id="collapsible-trigger-{{hex}}" x-on="skip">Worked for 3s</button>
            <div id="collapsible-content-{{hex}}" role="region"><div class="markdown-container-style"><p>{{thinking}}{{status}}</p></div></div>
          </template>
          <div class="markdown-container-style" data-message-part-type="answer" data-testid="text-message-part" x-each="blocks" x-html="html"></div>
          <div x-if="done"><button aria-label="Like"></button><button aria-label="Rewrite" x-on="regenerate"></button><div class="text-hint">1:04pm</div></div>
        </div>
      </template>
    </div>
    <div x-html="notice"></div>
    <form>
      <div x-each="files">{{label}}<span role="progressbar" x-if="uploading">…</span></div>
      <div class="ProseMirror" contenteditable="true" x-use="editor"></div>
      <button type="submit" hidden></button>
      <button type="button" aria-label="Open settings menu" x-press="menu:tools"></button>
      <button type="button" aria-haspopup="menu" x-press="menu:think">{{think ? Think : Fast}}</button>
      <button type="button" aria-label="Voice Mode" x-if="!filled && !busy" x-on="voice"></button>
      <button type="button" aria-label="Send" x-if="filled && !busy" x-attr="disabled: !ready || uploading" x-on="send"></button>
      <button type="button" aria-label="Stop generating" x-if="busy" x-on="stop"><svg><rect rx="2" width="10" height="10"/></svg></button>
    </form>
  </main>
  <div role="menu" class="popover" x-if="menu=think"><div role="menuitem" x-on="off:think">Fast</div><div role="menuitem" x-on="on:think">Think</div></div>
  <div role="menu" class="popover" x-if="menu=tools"><div role="menuitem">Upload files</div><input type="file" multiple hidden x-use="files"></div>

markdown:
  codespan: '<code data-testid="code-block">{{text}}</code>'
  code: '<div data-testid="code-block"><div data-exclude-copy="true">{{lang}}<button x-on="copyCode:{{n}}"></button></div><pre class="shiki"><code>{{code}}</code></pre></div>'
  table: '<div data-rich-table-inner-html="{{table}}"><div class="rich-table-title-bar">Table</div><div class="rich-table" role="table">{{{grid}}}</div></div>'
  gridHeader: '<div role="columnheader"><button>{{{html}}}</button></div>'
  gridCell: '<div role="cell">{{{html}}}</div>'

gates:
  login:
    url: https://auth.mistral.ai/ui/login
    html: '<h1>Log in or sign up</h1><input type="email">'
  challenge:
    at: page
    title: Just a moment...
    html: '<form id="challenge-form"><label><input type="checkbox">Verify you are human</label></form>'
