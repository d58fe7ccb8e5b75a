url: https://gemini.google.com/app
title: Google Gemini
editor: quill
chat: /app/{{id}}
ids: hex
quirks: {cut_at: 32000, settle_ms: 300}
models: [{name: Flash}, {name: Flash-Lite}, {name: Pro}, {name: Ultra, locked: true}]
headers:
  Content-Security-Policy: require-trusted-types-for 'script'
stream:
  url: /_/BardChatUi/data/assistant.lamda.BardFrontendService/StreamGenerate?rt=c
  transport: xhr
  framing: lines
  text: '[["wrb.fr",null,{{text}}]]'
  done: '[["di",1],["af.httprm",1,"0",1]]'

page: |
  <chat-window style="display:block" x-class="is-temporary-chat: temporary"><main>
    <header>
      <a href="https://accounts.google.com/ServiceLogin?continue=https://gemini.google.com/app" x-if="guest">Sign in</a>
      <temp-chat-button x-if="!guest"><button data-test-id="temp-chat-button" aria-label="Temporary chat" x-class="temp-chat-on: temporary" x-on="toggle:temporary"></button></temp-chat-button>
    </header>
    <div class="scroll">
      <div class="conversation-container" id="{{hex}}" x-each="turns">
        <user-query><div class="query-text">
          <h5 class="cdk-visually-hidden">You said</h5>
          <p class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</p><div x-if="promptHTML" x-html="promptHTML"></div>
        </div></user-query>
        <model-response x-if="started">
          <h6 class="cdk-visually-hidden">Gemini said</h6>
          <thinking-overlay x-if="status">{{status}}<button x-on="skip">Answer now</button></thinking-overlay>
          <model-thoughts x-if="thinking"><div class="thoughts-container"><message-content><div class="markdown markdown-main-panel"><p>{{thinking}}</p></div></message-content></div></model-thoughts>
          <message-content id="message-content-id-r_{{hex}}" x-each="blocks"><div class="markdown markdown-main-panel" aria-busy="{{streaming}}" x-html="html"></div></message-content>
          <div class="response-footer" x-class="complete: done"></div>
          <message-actions x-if="done" style="opacity:0"><copy-button><button aria-label="Copy" x-on="copy"></button></copy-button></message-actions>
        </model-response>
      </div>
    </div>
    <div x-html="notice"></div>
    <input-area-v2>
      <uploader-file-preview x-each="files"><div>{{label}}</div><div role="progressbar" x-if="uploading">…</div><button data-test-id="cancel-button" x-on="remove"></button></uploader-file-preview>
      <rich-textarea style="display:block" x-use="editor"><div class="ql-editor ql-blank" contenteditable="true"><p><br></p></div></rich-textarea>
      <div class="ql-clipboard sr-only" contenteditable="true" tabindex="-1"></div>
      <button aria-label="Upload & tools" x-on="menu:tools"></button>
      <button data-test-id="bard-mode-menu-button" x-on="menu:model">{{model}}</button>
      <div data-test-id="send-button-container" x-if="filled || busy">
        <gem-icon-button class="send-button" x-class="stop: busy">
          <button aria-label="{{busy ? Stop response : Send message}}" aria-disabled="{{ready || busy ? false : true}}" x-on="sendOrStop"><mat-icon fonticon="{{busy ? stop : arrow_upward}}"></mat-icon></button>
        </gem-icon-button>
      </div>
    </input-area-v2>
  </main></chat-window>
  <div class="cdk-overlay-container">
    <div role="menu" class="popover" x-if="menu=model">
      <gem-menu-item role="menuitemradio" data-test-id="bard-mode-option-{{id}}" aria-checked="{{chosen}}" aria-disabled="{{locked}}" x-each="models" x-on="pick"><div class="label">{{name}}</div><div>All-round help</div></gem-menu-item>
      <gem-menu-item role="menuitem" x-on="submenu:thinking"><div class="label">Thinking level</div></gem-menu-item>
      <template x-if="submenu=thinking">
        <gem-menu-item role="menuitemradio" aria-checked="{{think ? false : true}}" x-on="off:think"><div class="label">Low</div></gem-menu-item>
        <gem-menu-item role="menuitemradio" aria-checked="false" x-on="off:think"><div class="label">Medium</div></gem-menu-item>
        <gem-menu-item role="menuitemradio" aria-checked="{{think}}" x-on="on:think"><div class="label">High</div></gem-menu-item>
      </template>
    </div>
    <div role="menu" class="popover" x-if="menu=tools">
      <images-files-uploader><button data-test-id="local-images-files-uploader-button">Upload files</button><input type="file" multiple hidden x-use="files"></images-files-uploader>
    </div>
  </div>

markdown:
  code: '<response-element><code-block><div class="code-block-decoration"><span>{{Lang}}</span><button x-on="copyCode:{{n}}"></button></div><pre><code data-test-id="code-content">{{code}}</code></pre></code-block></response-element>'
  noLanguage: Code snippet
  table: '<table-block>{{{table}}}<div class="table-footer"><button>Export to Sheets</button></div></table-block>'
  math: '<span class="math-inline" data-math="{{tex}}">{{{katex}}}</span>'
  displayMath: '<div class="math-block" data-math="{{tex}}"><span class="katex-display">{{{katex}}}</span></div>'
  katex: '<span class="katex"><span class="katex-html" aria-hidden="true">{{glyphs}}</span></span>'
  cite: '<source-footnote><sup>{{number}}</sup></source-footnote><sources-carousel-inline><source-inline-chip><button>{{title}}</button></source-inline-chip></sources-carousel-inline>'

gates:
  challenge:
    url: https://www.google.com/sorry/index
    html: '<p>Our systems have detected unusual traffic from your computer network.</p><form id="captcha-form"><input type="checkbox"></form>'
  limit:
    at: notice
    words: You've reached your limit. It resets in 3 hours.
    html: '<div role="alert">{{words}}</div>'
  error:
    at: answer
    words: I encountered an error doing what you asked. Could you try again?
