# The site that the documentation's first recipe drives.
url: https://chat.example.com/
title: Example Chat
stream:
  url: /api/chat
  text: 'data: {"text":{{text}}}'
  done: 'data: [DONE]'

page: |
  <main>
    <div class="scroll">
      <template x-each="turns">
        <div class="turn user">
          <p class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</p><div class="markdown" x-if="promptHTML" x-html="promptHTML"></div>
        </div>
        <div class="turn assistant" x-if="started">
          <details class="reasoning" open x-if="thinking"><summary>Reasoning</summary><p>{{thinking}}</p></details>
          <div class="status" x-if="status">{{status}}<button x-on="skip">Skip</button></div>
          <div class="markdown" x-each="blocks" x-html="html"></div>
          <div class="toolbar" x-if="done"><button class="copy" x-on="copy">Copy</button><button x-on="regenerate">Retry</button></div>
        </div>
      </template>
    </div>
    <div x-html="notice"></div>
    <form>
      <textarea name="prompt" placeholder="Ask anything" x-use="editor"></textarea>
      <button type="submit" x-if="!busy" x-attr="disabled: !ready" x-on="send">Send</button>
      <button type="button" class="stop" x-if="busy" x-on="stop">Stop</button>
    </form>
  </main>

gates:
  login:
    url: /login
    html: '<h1>Sign in</h1><input type="email">'
  challenge:
    html: '<div id="challenge"><label><input type="checkbox">I am human</label></div>'
  consent:
    html: '<dialog open><p>Terms of use</p><button x-on="decline">Disagree</button><button x-on="dismiss">Agree and continue</button></dialog>'
