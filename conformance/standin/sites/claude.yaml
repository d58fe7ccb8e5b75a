url: https://claude.ai/new
title: Claude
editor: prosemirror
chat: /chat/{{id}}
temporary: /new?incognito
quirks: {keep_turns: 5}
models: [{name: Sonnet 5}, {name: Haiku 4.5}, {name: Opus 5, locked: true}, {name: Sonnet 4.6, more: true}]
stream:
  url: /api/organizations/1/chat_conversations/1/completion
  text: "event: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"delta\":{\"type\":\"text_delta\",\"text\":{{text}}}}"
  done: "event: message_stop\ndata: {\"type\":\"message_stop\"}"

page: |
  <main>
    <header>
      <button data-testid="user-menu-button">Account</button>
      <button aria-label="{{temporary ? Exit : Use}} incognito" x-on="toggle:temporary"></button>
    </header>
    <div role="feed" aria-busy="{{busy}}" class="scroll">
      <template x-each="turns">
        <div data-testid="transcript-row" data-index="{{userRow}}" data-perf-row="human"><div role="article" aria-posinset="{{replyRow}}">
          <h2 class="sr-only">You said:</h2>
          <div data-testid="user-message"><p class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</p><div x-if="promptHTML" x-html="promptHTML"></div></div>
          <div role="group" aria-label="Message actions"><button data-testid="action-bar-copy"></button></div>
        </div></div>
        <div data-testid="transcript-row" data-index="{{replyRow}}" data-perf-row="assistant" data-perf-row-streaming="{{streaming}}" x-if="started">
          <div role="article" aria-posinset="{{replyNumber}}">
            <div data-testid="assistant-message" data-is-streaming="{{streaming}}">
              <h2 class="sr-only">Claude responded:</h2>
              <div class="font-claude-response">
                <div data-cds="TurnStatus" x-if="thinking"><button aria-expanded="true">Thought for 2s</button><div data-cds="Prose"><div class="standard-markdown"><p>{{thinking}}</p></div></div></div>
                <div data-cds="TurnStatus" x-if="status">{{status}}<button x-on="skip">Skip</button></div>
                <div data-cds="Prose" x-each="blocks"><div class="standard-markdown" x-html="html"></div></div>
              </div>
            </div>
            <div role="group" aria-label="Message actions" x-if="done"><button data-testid="action-bar-copy" x-on="copy"></button><button data-testid="action-bar-retry" x-on="regenerate"></button></div>
          </div>
        </div>
      </template>
    </div>
    <div data-alert-band-wrapper x-html="notice"></div>
    <fieldset>
      <div data-testid="file-thumbnail" x-each="files"><h3>{{label}}</h3><div role="progressbar" x-if="uploading">…</div><button aria-label="Remove" x-on="remove"></button></div>
      <div data-testid="chat-input" class="tiptap ProseMirror" contenteditable="true" role="textbox" x-use="editor"></div>
      <input data-testid="file-upload" type="file" multiple hidden x-use="files">
      <button data-testid="model-selector-dropdown" aria-label="Model: {{model}}" aria-haspopup="menu" x-on="menu:model">{{model}}</button>
      <button data-testid="chat-input-send" aria-label="Send message" x-if="!busy" x-attr="disabled: !ready || uploading" x-on="send"></button>
      <button data-testid="chat-input-stop" aria-label="Stop response" x-if="busy" x-on="stop"></button>
    </fieldset>
  </main>
  <div role="menu" class="popover" x-if="menu=model">
    <div role="menuitemradio" aria-checked="{{chosen}}" x-each="models" x-on="pick"><div>{{name}}</div><button x-if="locked" x-on="upgrade">Upgrade</button></div>
    <div role="menuitem" aria-haspopup="menu" x-on="submenu:effort">Effort</div>
    <div role="menuitem" aria-haspopup="menu" x-on="submenu:more">More models</div>
    <div role="menu" x-if="submenu=more"><div role="menuitemradio" aria-checked="{{chosen}}" x-each="moreModels" x-on="pick"><div>{{name}}</div></div></div>
  </div>

markdown:
  code: '<div role="group" aria-label="{{lang}} code"><button aria-label="Copy to clipboard" x-on="copyCode:{{n}}"></button><div>{{lang}}</div><pre class="code-block__code"><code class="language-{{lang}}">{{code}}</code></pre></div>'
  cite: '<span data-not-prose><a href="{{url}}">{{title}}</a></span>'

gates:
  login:
    url: /login
    html: '<button data-testid="login-with-google">Continue with Google</button><input type="email">'
  consent:
    html: '<div><p>We use cookies. Read our <a href="https://www.anthropic.com/legal/cookies">Cookie Policy</a>.</p><div><button x-on="settings">Customize Cookie Settings</button><button x-on="dismiss">Reject All Cookies</button><button x-on="accept">Accept All Cookies</button></div></div>'
  challenge:
    at: page
    title: Just a moment...
    html: '<p>Verify you are human by completing the action below.</p><iframe src="https://challenges.cloudflare.com/cdn-cgi/challenge-platform/turnstile"></iframe>'
  limit:
    at: notice
    words: Usage limit reached. Your limit resets in 3 hours.
    html: '<div role="status">{{words}}</div>'
