url: https://www.perplexity.ai/
title: Perplexity
editor: lexical
chat: /search/{{id}}
quirks: {sticky_temporary: true}
models: [{name: Best}, {name: Sonar}, {name: Sonar Pro}, {name: GPT-5.6, locked: true}]
stream:
  url: /rest/sse/perplexity_ask
  text: "event: message\ndata: {\"chunk\":{{text}}}"
  done: "event: end_of_stream\ndata: {}"

page: |
  <main>
    <header>
      <button aria-label="Use incognito" x-if="!temporary && !guest" x-on="on:temporary"></button>
      <template x-if="temporary"><span>You're incognito</span><button aria-label="Exit incognito" x-on="off:temporary">Exit incognito</button></template>
      <button x-on="upgrade">Upgrade to Pro</button>
    </header>
    <div class="scroll">
      <template x-each="turns">
        <div data-workflow-entry="{{index}}"><div class="group/user-bubble" data-message-bubble="right">
          <div data-renderer="lm" x-if="!promptHTML"><p class="whitespace-pre-wrap">{{prompt}}</p></div><div data-renderer="lm" x-if="promptHTML" x-html="promptHTML"></div>
          <button aria-label="Copy query"><svg><use xlink:href="#pplx-icon-copy"/></svg></button>
        </div></div>
        <div x-if="thinking || status"><p>{{thinking}}{{status}}</p><button x-on="skip">Skip</button></div>
        <div x-if="started">
          <div data-workflow-final-text x-if="!waiting"><div class="prose" data-renderer="lm" x-each="blocks" x-html="html"></div></div>
          <div x-if="done">
            <button aria-label="Copy" x-on="copy"><svg><use xlink:href="#pplx-icon-copy"/></svg></button>
            <button aria-label="Rewrite Thread" x-on="regenerate"><svg><use xlink:href="#pplx-icon-repeat"/></svg></button>
          </div>
          <div x-if="done && last"><button x-on="suggestion">What is a neap tide?</button></div>
        </div>
      </template>
    </div>
    <div x-html="notice"></div>
    <div>
      <div x-each="files">{{label}}<span role="progressbar" x-if="uploading">…</span></div>
      <div id="ask-input" contenteditable="true" role="textbox" data-lexical-editor="true" x-use="editor"></div>
      <input type="file" multiple hidden x-use="files">
      <button aria-label="Add files or tools"></button>
      <button aria-label="Choose a model" aria-haspopup="menu" x-press="menu:model">{{model=Best ? Model : model}}</button>
      <button aria-label="Submit" x-if="!busy" x-attr="disabled: !ready || uploading" x-on="send"><svg><use xlink:href="#pplx-icon-arrow-up"/></svg></button>
      <button aria-label="Stop response (Esc)" x-if="busy" x-on="stop"></button>
    </div>
  </main>
  <div role="menu" class="popover" x-if="menu=model">
    <div role="menuitemradio" aria-checked="{{chosen}}" x-each="models" x-on="pick">{{name}}<svg x-if="locked"><use xlink:href="#pplx-icon-lock"/></svg></div>
    <div>Thinking<button role="switch" aria-checked="{{think}}" x-on="toggle:think"></button></div>
  </div>

markdown:
  code: '<pre class="not-prose"><div class="codeWrapper"><button data-testid="copy-code-button" x-on="copyCode:{{n}}"></button><div data-testid="code-language-indicator">{{lang}}</div><code>{{code}}</code></div></pre>'
  noLanguage: text
  cite: '<span class="citation-nbsp"></span><span class="citation inline" data-pplx-citation data-pplx-citation-url="{{url}}">{{host}}<span>+1</span></span>'

gates:
  wall:
    at: answer
    words: Sign up and repeat your request.
  challenge:
    at: page
    title: Just a moment...
    html: '<p>Verify you are human by completing the action below.</p><iframe src="https://challenges.cloudflare.com/cdn-cgi/challenge-platform/turnstile"></iframe>'
