url: https://chat.z.ai/
title: Z.ai
chat: /c/{{id}}
quirks: {drawn_lines: 30}
models: [{name: GLM-5.2}, {name: GLM-5}, {name: GLM-5-Turbo}]
stream:
  url: /api/v2/chat/completions?token=stand-in-token
  text: 'data: {"type":"chat:completion","data":{"phase":"answer","delta_content":{{text}}}}'
  think: 'data: {"type":"chat:completion","data":{"phase":"thinking","delta_content":{{text}}}}'
  done: 'data: {"type":"chat:completion","data":{"phase":"done","done":true}}'

page: |
  <main id="chat-container" data-guest="{{guest}}">
    <header><button class="modelSelectorButton" id="model-selector-0-button" x-on="menu:model">{{model}}</button></header>
    <div id="messages-container" class="scroll">
      <template x-each="turns">
        <div id="message-{{userId}}" class="user-message"><div class="chat-user" id="message-{{userId}}-start">
          <div class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</div><div x-if="promptHTML" x-html="promptHTML"></div>
        </div></div>
        <div id="message-{{id}}" class="message-{{id}}">
          <div class="chat-assistant markdown-prose"><div id="response-content-container">
            <div class="thinking-chain-container" x-if="thinking || status"><button x-on="skip">Skip</button><blockquote slot="content">{{thinking}}{{status}}</blockquote></div>
            <div class="markdown-prose" x-each="blocks" x-html="html"></div>
          </div></div>
          <div x-if="done"><button class="copy-response-button" x-on="copy"></button><div aria-label="Regenerate"><button class="regenerate-response-button" x-on="regenerate"></button></div></div>
        </div>
      </template>
    </div>
    <div x-html="notice"></div>
    <form class="messageInputContainer">
      <div x-each="files">{{label}}<span role="progressbar" x-if="uploading">…</span></div>
      <textarea id="chat-input" placeholder="How can I help you today?" x-use="editor"></textarea>
      <input type="file" multiple hidden x-use="files">
      <button type="button" id="upload-file-button"></button>
      <button type="button" data-active="{{search}}" x-on="toggle:search"></button>
      <button type="button" data-autothink="{{think}}" x-on="toggle:think"></button>
      <button type="submit" id="send-message-button" x-if="!busy" x-attr="disabled: !ready || uploading" x-on="send"></button>
      <div aria-label="Stop" x-if="busy"><button type="button" class="bg-black rounded-full" x-on="stop"><span class="rounded-xs size-3"></span></button></div>
    </form>
    <div id="chat-captcha-element" style="position:fixed;left:-9999px"><button id="chat-captcha-trigger"></button></div>
  </main>
  <div role="menu" class="popover" x-if="menu=model"><button aria-label="model-item" data-value="{{id}}" x-attr="disabled: locked" x-each="models" x-on="pick"><div>{{name}}</div><div>A general model</div></button></div>

markdown:
  code: '<div><button class="copy-code-button" x-on="copyCode:{{n}}">Copy</button><div class="language-{{lang}}"><div class="cm-editor"><div class="cm-announced"></div><div class="cm-scroller"><div class="cm-gutters">{{{gutter}}}</div><div class="cm-content" contenteditable="false" role="textbox">{{{lines}}}{{{gap}}}</div></div></div></div></div>'
  line: '<div class="cm-line">{{text}}</div>'
  blankLine: '<div class="cm-line"><br></div>'
  gutter: '<div class="cm-gutterElement">{{number}}</div>'
  gap: '<div class="cm-gap" style="height:{{height}}px"></div>'

gates:
  login:
    url: /auth
    html: '<h1>Welcome to Z.ai</h1><button>Continue with Google</button>'
  consent:
    escape: true
    html: '<div data-dialog-overlay data-state="open"><p>Meet the new model</p></div>'
  challenge:
    html: '<div id="aliyunCaptcha-window-popup" class="window-show"><button>Slide to verify</button></div>'
