url: https://chat.deepseek.com/
title: DeepSeek
chat: /a/chat/s/{{id}}
quirks: {keep_turns: 3}
stream:
  url: /api/v0/chat/completion
  resume: /api/v0/chat/continue
  transport: xhr
  text: 'data: {"p":"response/fragments/-1/content","o":"APPEND","v":{{text}}}'
  done: 'data: {"p":"response/status","o":"SET","v":"FINISHED"}'
  error: 'data: {"p":"response/status","o":"SET","v":"INCOMPLETE"}'

page: |
  <main class="ds-virtual-list">
    <div class="ds-virtual-list-visible-items scroll">
      <template x-each="turns">
        <div data-virtual-list-item-key="{{fresh ? - : }}{{fresh ? replyNumber : replyRow}}">
          <div class="ds-message"><div class="fbb737a4"><div class="ds-collapsible-text">
            <span class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</span><div x-if="promptHTML" x-html="promptHTML"></div>
          </div></div></div>
          <div x-html="userNotice"></div>
          <div class="ds-flex"><div role="button" class="ds-button ds-button--iconLabelTertiary"><svg><path d="M6.14929 4.02032H9V9Z"/></svg></div></div>
        </div>
        <div data-virtual-list-item-key="{{replyNumber}}" x-if="started">
          <div class="ds-message">
            <div class="ds-think-content" x-if="thinking || status"><div class="ds-markdown"><p class="ds-markdown-paragraph">{{thinking}}{{status}}</p></div></div>
            <div class="ds-markdown ds-assistant-message-main-content" x-each="blocks" x-html="html"></div>
          </div>
          <div class="ds-flex" x-if="done">
            <div role="button" class="ds-button ds-button--iconLabelTertiary" x-on="copy"><svg><path d="M6.14929 4.02032H9V9Z"/></svg></div>
            <div role="button" class="ds-button ds-button--iconLabelTertiary" x-on="regenerate"></div>
            <div role="button" class="ds-button ds-button--outlined" x-if="resume" x-on="continue"><span>Continue</span></div>
          </div>
        </div>
      </template>
    </div>
    <div x-html="notice"></div>
    <div>
      <div class="ds-animated-size-item" x-each="files"><div>{{label}}</div><div x-if="uploading">Uploading...</div><div x-if="failed">Upload failed</div></div>
      <textarea name="search" placeholder="Message DeepSeek" x-use="editor"></textarea>
      <div role="button" class="ds-toggle-button" aria-pressed="{{think}}" x-class="ds-toggle-button--selected: think" x-on="toggle:think"><span>DeepThink</span></div>
      <div role="button" class="ds-toggle-button" aria-pressed="{{search}}" x-class="ds-toggle-button--selected: search" x-on="toggle:search"><span>Search</span></div>
      <div role="button" class="ds-button ds-button--iconLabelPrimary"></div>
      <input type="file" multiple hidden x-use="files">
      <div role="button" class="ds-button ds-button--primary ds-button--circle" x-class="ds-button--disabled: !ready && !busy || uploading" x-on="sendOrStop">
        <svg x-if="!busy"><path d="M8.3125 0.981587L14 8H2Z"/></svg><svg x-if="busy"><path d="M2 4.88H12V14H2Z"/></svg>
      </div>
    </div>
  </main>

markdown:
  paragraph: '<p class="ds-markdown-paragraph"><span>{{{html}}}</span></p>'
  code: '<div class="md-code-block"><div class="md-code-block-banner-wrap"><div class="md-code-block-banner"><span class="d813de27">{{lang}}</span><div role="button" x-on="copyCode:{{n}}">Copy</div><div role="button">Download</div></div></div><pre><span>{{code}}</span></pre></div>'
  noLanguage: text
  table: '<div class="ds-scroll-area">{{{table}}}</div>'
  displayMath: '<span class="katex-display ds-markdown-math">{{{katex}}}</span>'
  cite: '<a href="{{url}}"><span class="ds-markdown-cite">{{number}}</span></a>'

gates:
  login:
    url: /sign_in
    html: '<div class="ds-sign-in-form-wrapper"><input placeholder="Phone number / email address"></div>'
  limit:
    at: user
    words: Messages too frequent. Try again later.
    html: '<div role="button" class="ds-button ds-button--warning" x-on="regenerate"></div><span>{{words}}</span>'
  error:
    at: user
    words: Check network and retry.
    html: '<div role="button" class="ds-button ds-button--warning" x-on="regenerate"></div><span>{{words}}</span>'
