url: https://www.doubao.com/chat/
title: 豆包
editor: prosemirror
chat: /chat/{{id}}
provisional: /chat/local_{{id}}
ids: digits
quirks: {keep_turns: 5}
models: [{name: 快速}, {name: 思考}, {name: 专家}]
stream:
  url: /chat/completion?aid=1
  text: "event: CHUNK_DELTA\ndata: {\"text\":{{text}}}"
  done: "event: SSE_REPLY_END\ndata: {\"end_type\":1}"

page: |
  <main>
    <header>
      <button data-testid="to_login_button" x-if="guest">登录</button>
      <button data-index-entry-key="{{index}}" aria-label="Stop and send" x-each="turns" x-on="index"></button>
    </header>
    <div class="scroll">
      <template x-each="turns">
        <div class="v_list_row" data-observe-row="r{{userRow}}"><div data-testid="send_message">
          <div data-testid="message_content" data-message-id="{{userId}}" class="justify-end"><div class="bg-g-send-msg-bubble-bg">
            <div class="md-box-root whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</div><div class="md-box-root" x-if="promptHTML" x-html="promptHTML"></div>
          </div></div>
          <div data-foundation-type="send-message-action-bar"><button></button></div>
        </div></div>
        <div class="v_list_row" data-observe-row="r{{replyRow}}" x-if="started"><div data-target-id="message-box-target-id"><div data-testid="receive_message">
          <div data-testid="message_content" data-message-id="{{id}}">
            <div x-if="thinking || status">{{thinking}}{{status}}</div>
            <div data-plugin-identifier="block_type:10000" x-each="blocks"><div class="md-box-root" data-streaming="{{streaming}}" x-html="html"></div></div>
          </div>
          <div data-foundation-type="receive-message-action-bar"><button x-on="copy"></button></div>
          <div data-foundation-type="receive-message-suggest-foundation" x-if="done && last">什么是小潮？</div>
        </div></div></div>
      </template>
    </div>
    <div x-html="notice"></div>
    <div id="input-engine-container" data-guidance-input-boundary>
      <div data-testid="attachment_file_item" x-each="files">{{label}}<span role="progressbar" x-if="uploading">…</span></div>
      <div class="tiptap ProseMirror" contenteditable="true" role="textbox" x-use="editor"></div>
      <textarea class="semi-input-textarea" hidden></textarea>
      <input data-testid="upload-file-input" type="file" multiple hidden x-use="files">
      <button data-valid-btn="model-select-action-btn" aria-haspopup="menu" x-press="menu:model">{{model}}</button>
      <button id="flow-end-msg-send" data-testid="chat_input_send_button" x-if="!busy" x-attr="disabled: !ready || uploading" x-on="send"></button>
      <div role="button" class="break-btn-fISNgC" data-testid="chat_input_local_break_button" x-class="!hidden: !busy" x-on="stop"></div>
    </div>
  </main>
  <div role="menu" class="popover" x-if="menu=model"><div role="menuitem" aria-disabled="{{locked}}" x-each="models" x-on="pick"><div>{{name}}</div><div>适用于大部分情况</div></div></div>

markdown:
  code: '<div class="code-block-element-a1"><div>{{lang}}<button x-on="copyCode:{{n}}"></button></div><pre><code class="language-{{lang}}">{{code}}</code></pre></div>'
  math: '<span class="math-inline" copy-text="\({{tex}}\)">{{{katex}}}</span>'
  displayMath: '<span class="math-block" copy-text="\[{{tex}}\]"><span class="katex-display">{{{katex}}}</span></span>'
  katex: '<span class="katex">{{glyphs}}</span>'
  link: '<a href="https://link.wtturl.cn/?target={{encoded}}">{{{html}}}</a>'

gates:
  login:
    url: /security/doubao-region-ban
    html: '<p>请先登录再使用豆包</p><button>登录</button>'
  challenge:
    html: '<div><iframe src="https://rmc.bytedance.com/verifycenter/captcha/v2"></iframe></div>'
