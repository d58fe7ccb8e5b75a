# The page that a signed-out visitor gets.
recipe: chatgpt
url: https://chatgpt.com/
title: ChatGPT
chat: /uc/{{id}}
temporary: /?temporary-chat=true
quirks: {guest: true}
stream:
  url: /unauth-mweb/conversation/updates
  framing: lines
  text: '<template data-append>{{text}}</template>'
  done: '<template data-complete></template>'

page: |
  <main id="web-mobile-root" data-logged-out>
    <header><button data-login-button>Log in</button></header>
    <ol data-conversation-transcript class="scroll">
      <template x-each="turns">
        <li id="{{userId}}" data-message-role="user">
          <button data-user-message-bubble><p data-user-message-copy class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</p><div data-user-message-copy x-if="promptHTML" x-html="promptHTML"></div></button>
        </li>
        <li id="{{done ?  : pending-}}{{id}}" data-message-role="assistant" x-attr="data-message-streaming: streaming; data-message-complete: done">
          <h4 class="sr-only" data-message-attribution>ChatGPT said:</h4>
          <div data-assistant-placeholder-slot x-if="status">{{status}}<button x-on="skip">Skip</button></div>
          <div data-assistant-reasoning-summary x-if="thinking">{{thinking}}</div>
          <div data-assistant-markdown-root><div data-assistant-markdown x-each="blocks" x-html="html"></div></div>
          <div x-html="replyNotice"></div>
          <div data-assistant-message-actions x-if="done"><button aria-label="Copy response" x-on="copy"></button></div>
        </li>
      </template>
    </ol>
    <div x-html="notice"></div>
    <form data-mobile-composer>
      <textarea id="mobile-composer-prompt" name="prompt" placeholder="Ask anything" x-use="editor"></textarea>
      <button data-composer-submit aria-disabled="{{ready || busy ? false : true}}" x-attr="data-stop-generating: busy" x-on="sendOrStop"></button>
    </form>
    <dialog id="mobile-auth-dialog"><h2>Log in or sign up</h2></dialog>
  </main>

markdown:
  cite: '<span role="group" aria-label="Sources"><button>{{title}}</button></span>'

gates:
  wall:
    html: '<dialog id="mobile-auth-dialog" open><h2>Log in or sign up</h2><button>Continue with Google</button></dialog>'
  challenge:
    at: page
    title: Just a moment...
    html: '<iframe src="https://challenges.cloudflare.com/cdn-cgi/challenge-platform/turnstile"></iframe>'
  error:
    at: reply
    words: Something went wrong.
    html: '<div role="alert">{{words}}</div>'
