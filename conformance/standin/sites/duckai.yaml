url: https://duck.ai/
title: Duck.ai
chat: /?chatID={{id}}
quirks: {refuse_over: 16000}
models:
  - {name: GPT-5.4 mini, id: gpt-5.4-mini}
  - {name: GPT-5.4, id: gpt-5.4}
  - {name: Claude Haiku 4.5, id: claude-haiku-4-5}
  - {name: GPT-6 Luna, id: gpt-6-luna, locked: true}
stream:
  url: /duckchat/v1/chat
  text: 'data: {"action":"success","message":{{text}}}'
  done: 'data: [DONE]'
  error: 'data: {"action":"error","type":"ERR_UPSTREAM"}'

page: |
  <main>
    <div class="scroll">
      <div x-each="turns">
        <div data-testid="user-message">
          <h3 class="sr-only">You said</h3>
          <p class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</p><div x-if="promptHTML" x-html="promptHTML"></div>
          <button aria-label="Edit" x-on="edit"></button>
        </div>
        <div id="{{id}}-assistant-message-{{index}}-1" data-activeresponse="true" x-if="started">
          <div id="heading-{{id}}-assistant-message-{{index}}-1">{{replyModel}}</div>
          <div class="Kq3vZ" x-if="thinking"><button>Reasoning</button><p>{{thinking}}</p></div>
          <div class="b7TnW" x-if="status">{{status}}<button x-on="skip">Skip</button></div>
          <div data-dark-theme x-each="blocks"><div class="space-y-4 whitespace-normal" x-html="html"></div></div>
          <section x-if="sources && done">
            <h4>Read More</h4>
            <a data-handled-by-react href="{{url}}" x-each="sources"><span>{{title}}<span>{{host}}</span></span></a>
          </section>
          <div data-message-actions="true" x-if="done">
            <button data-copyairesponse="true" aria-label="Copy to clipboard" x-on="copy"></button><button x-on="regenerate">Second opinion</button>
          </div>
        </div>
      </div>
    </div>
    <div x-html="notice"></div>
    <form data-chat-footer="true">
      <div data-testid="duckai-chat-input">
        <div x-each="files"><span>{{label}}</span><span role="progressbar" x-if="uploading">…</span><button type="button" aria-label="Remove attachment" x-on="remove"></button></div>
        <textarea name="user-prompt" placeholder="Ask privately" x-use="editor"></textarea>
        <input type="file" name="upload" accept="image/png,image/jpeg,image/webp,application/pdf" multiple hidden x-use="files">
        <button type="button" data-testid="duckai-attach-button" aria-label="Attach"></button>
        <button type="button" data-testid="duckai-tools-button" x-on="menu:tools">Tools</button>
        <button type="button" aria-label="Remove Web Search" x-if="search" x-on="off:search">Web Search</button>
        <button type="button" data-testid="duckai-reasoning-button" x-on="menu:think">{{think ? Reasoning : Fast}}</button>
        <button type="button" data-testid="model-picker-button" x-on="menu:model">{{model}}</button>
        <button type="submit" aria-label="Send" x-attr="disabled: !ready || busy" x-on="send"></button>
        <button type="button" aria-label="Stop generating" x-attr="disabled: !busy" x-on="stop"></button>
      </div>
      <p data-testid="duckai-tos-inline-disclaimer" x-if="!turns">By chatting you agree to the terms.</p>
    </form>
  </main>
  <div role="menu" class="popover" x-if="menu=model">
    <div role="menuitemradio" data-testid="model-picker-row-{{id}}" aria-checked="{{chosen}}" aria-disabled="{{locked}}" x-each="models" x-on="pick"><div>{{name}}</div><div>General-purpose AI</div></div>
  </div>
  <div role="menu" class="popover" x-if="menu=think">
    <div role="menuitemradio" aria-checked="{{think ? false : true}}" x-on="off:think">Fast</div>
    <div role="menuitemradio" aria-checked="{{think}}" x-on="on:think">Reasoning</div>
  </div>
  <div role="menu" class="popover" x-if="menu=tools"><div role="menuitemradio" aria-checked="{{search}}" x-on="toggle:search">Web Search</div></div>

markdown:
  strong: '<span data-streamdown="strong">{{{html}}}</span>'
  code: '<div data-streamdown="code-block" data-language="{{lang}}"><div data-streamdown="code-block-header"><span>{{lang}}</span></div><div data-streamdown="code-block-actions"><button aria-label="Copy Code" x-on="copyCode:{{n}}"></button></div><div data-streamdown="code-block-body"><pre><code>{{{lines}}}</code></pre></div></div>'
  line: '<span style="display:block">{{text}}</span>'
  noLanguage: text
  table: '<div data-streamdown="table-wrapper"><div><button aria-label="Copy table"></button></div>{{{table}}}</div>'
  cite: '<a href="{{url}}" aria-label="{{title}}" tabindex="0"><span>{{host}}</span></a>'

gates:
  consent:
    html: '<div role="dialog"><h2>Say hello to Duck.ai</h2><button data-testid="DUCKAI_ONBOARDING_AGREE" x-on="dismiss">Agree and Continue</button></div>'
  challenge:
    html: '<div data-testid="anomaly-modal" role="dialog"><p>Unfortunately, bots use DuckDuckGo too.</p><button data-testid="anomaly-modal-tile-0"></button></div>'
  limit:
    at: notice
    words: You have reached the maximum number of messages for one day.
    html: '<div role="alert">{{words}}</div>'
  error:
    at: notice
    words: Duck.ai is temporarily unavailable.
    html: '<div role="alert"><p>{{words}}</p><button x-on="regenerate">Try Again</button></div>'
