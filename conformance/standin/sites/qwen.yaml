url: https://chat.qwen.ai/
title: Qwen Studio
chat: /c/{{id}}
temporary: /?temporary-chat=true
quirks: {drawn_lines: 30, reverse_lines: true, send_waits_for_files: true}
models: [{name: Qwen3.7-Plus}, {name: Qwen3.7-Max}, {name: Qwen3.7-Max-Preview}, {name: Qwen3-Coder, more: true}]
stream:
  url: /api/v2/chat/completions?chat_id=1
  text: 'data: {"choices":[{"delta":{"phase":"answer","content":{{text}}}}]}'
  think: 'data: {"choices":[{"delta":{"phase":"think","content":{{text}}}}]}'
  done: 'data: {"choices":[{"delta":{"phase":"answer","status":"finished"}}]}'

page: |
  <main>
    <header>
      <div role="button" class="wms-trigger" aria-label="Select Model" x-on="menu:model">{{model}}</div>
      <div role="button" class="temporary-chat-entry" aria-pressed="{{temporary}}" x-if="!guest" x-on="toggle:temporary"></div>
      <button class="header-right-auth-button" x-if="guest">Log in</button>
    </header>
    <div id="chat-message-container" class="scroll">
      <template x-each="turns">
        <div class="qwen-chat-message-user"><div class="chat-user-message-container" data-msg-id="{{userId}}">
          <p class="user-message-content whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</p><div class="user-message-content" x-if="promptHTML" x-html="promptHTML"></div>
        </div></div>
        <div class="qwen-chat-message-assistant awaiting-response" x-class="qwen-chat-message-dual-message: rival" x-if="started">
          <p x-if="rival">Which response do you prefer?</p>
          <div x-class="response-message-box: rival"><div class="chat-response-message" id="chat-response-message-{{id}}">
            <div class="response-loading" x-if="waiting"></div>
            <div class="qwen-chat-thinking-tool-status-card-wraper" x-if="status">{{status}}<button x-on="skip">Skip</button></div>
            <div class="response-message-content phase-thinking" x-if="thinking"><div class="qwen-markdown"><div class="qwen-markdown-paragraph">{{thinking}}</div></div></div>
            <div class="response-message-content phase-answer" x-each="blocks"><div class="qwen-markdown" x-html="html"></div></div>
            <div x-html="replyNotice"></div>
            <div class="response-message-footer" x-if="done"><button class="qwen-chat-package-comp-new-action-control-container-copy" x-on="copy"></button></div>
          </div></div>
          <div class="response-message-box" x-if="rival"><div class="chat-response-message" id="chat-response-message-{{hex}}">
            <div class="response-message-content phase-answer"><div class="qwen-markdown" x-html="rival"></div></div>
          </div></div>
        </div>
      </template>
    </div>
    <div x-html="notice"></div>
    <div class="message-input-container">
      <div class="fileitem-btn" x-each="files">{{label}}<span class="fileitem-loading-icon" x-if="uploading">…</span></div>
      <textarea class="message-input-textarea" placeholder="Ask Qwen" x-use="editor"></textarea>
      <input id="filesUpload" type="file" multiple hidden x-use="files">
      <div class="mode-select"><div role="button" x-on="menu:tools"></div><span class="mode-select-current-mode" x-if="search" x-on="off:search">Web search</span></div>
      <div class="qwen-thinking-selector"><div role="button" class="qwen-chat-v2-dropdown-menu-select" x-on="menu:think">{{think ? Thinking : Auto}}</div></div>
      <div class="message-input-right-button-send">
        <button class="send-button" x-if="!busy" x-attr="disabled: !ready" x-on="send"></button><button class="stop-button" x-if="busy" x-on="stop"></button>
      </div>
    </div>
  </main>
  <div class="wms-list popover" x-if="menu=model">
    <div class="wms-list__item" x-each="models" x-on="pick"><div>{{name}}</div><div>A large language model</div></div>
    <div class="wms-more-entry" x-on="submenu:more">Expand more models</div>
    <template x-if="submenu=more"><div class="wms-list__item" x-each="moreModels" x-on="pick"><div>{{name}}</div></div></template>
  </div>
  <div role="menu" class="popover" x-if="menu=think">
    <div role="menuitem" x-on="off:think">Auto</div><div role="menuitem" x-on="on:think">Thinking</div><div role="menuitem" x-on="off:think">Fast</div>
  </div>
  <div role="menu" class="popover" x-if="menu=tools"><div role="menuitem" x-on="menu:tools">Upload attachment</div><div role="menuitem" x-on="toggle:search">Web search</div></div>

markdown:
  paragraph: '<div class="qwen-markdown-paragraph">{{{html}}}</div><div class="qwen-markdown-space"></div>'
  code: '<pre class="qwen-markdown-code"><div class="qwen-markdown-code-header"><div>{{lang}}</div><div class="qwen-markdown-code-header-actions"><div role="button" class="qwen-markdown-code-header-action-item" x-on="copyCode:{{n}}"><span class="anticon"></span></div></div></div><div class="qwen-markdown-code-body {{lang}}"><div class="monaco-editor"><div class="margin-view-overlays">{{{gutter}}}</div><div class="view-lines" aria-hidden="true" style="height:{{height}}px">{{{lines}}}</div></div></div></pre>'
  line: '<div class="view-line" style="top:{{top}}px;height:20px"><span>{{nbsp}}</span></div>'
  gutter: '<div class="line-numbers">{{number}}</div>'
  math: '<span class="qwen-markdown-latex">{{{katex}}}</span>'
  displayMath: '<div class="qwen-markdown-latex"><span class="katex-display">{{{katex}}}</span></div>'
  katex: '<span class="katex"><span class="katex-mathml"><math><mrow><mi>{{glyphs}}</mi></mrow>{{tex}}</math></span><span class="katex-html" aria-hidden="true">{{glyphs}}</span></span>'
  cite: '<span class="qwen-markdown-citation"><span class="qwen-chat-markdown-tokens-hostname">{{host}}</span></span>'

gates:
  login:
    url: /auth
    html: '<h1>Log in to Qwen</h1><input type="email">'
  consent:
    html: '<div role="dialog"><p>Meet Qwen Studio</p><button class="guidance-pc-close-btn" x-on="dismiss"></button></div>'
  challenge:
    html: '<div id="baxia-dialog-content"><div class="nc-container"><button>Slide to verify</button></div></div>'
  limit:
    at: reply
    words: Oops! There was an issue connecting to Qwen3.7-Plus. You have reached the daily usage limit. Please wait 4 hours before trying again.
    html: '<div class="qwen-messsage-status-description">{{words}}</div>'
  error:
    at: reply
    words: Oops! There was an issue connecting to Qwen3.7-Plus. Internal error.
    html: '<div class="qwen-messsage-status-description">{{words}}</div>'
