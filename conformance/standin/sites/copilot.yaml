# The newer app, which is the Microsoft 365 chat interface.
url: https://copilot.com/chat
title: Microsoft Copilot
editor: lexical
chat: /chat/conversation/{{id}}
quirks: {drawn_lines: 30, keep_turns: 5}
stream:
  url: wss://substrate.office.com/m365Copilot/Chathub/account@tenant?access_token=stand-in-token
  transport: socket
  framing: socket
  text: '{"type":1,"target":"update","arguments":[{"writeAtCursor":{{text}}}]}'
  done: '{"type":3,"invocationId":"0"}'

page: |
  <main>
    <div class="scroll">
      <div data-testid="m365-chat-llm-web-ui-chat-message" data-message-index="{{index}}" x-each="turns">
        <div data-testid="chatQuestion">
          <h5 class="fai-UserMessage__accessibleHeading sr-only">You said:</h5>
          <div class="whitespace-pre-wrap" x-if="!promptHTML">{{prompt}}</div><div x-if="promptHTML" x-html="promptHTML"></div>
        </div>
        <div data-testid="copilot-message-div" x-if="started"><div class="fai-CopilotMessage" role="article" aria-busy="{{streaming}}">
          <h6 class="fai-CopilotMessage__accessibleHeading sr-only">Copilot said:</h6>
          <div data-testid="loading-message" x-if="status">{{status}}<button x-on="skip">Get a quick answer</button></div>
          <div data-testid="markdown-reply" data-message-type="Progress" x-if="thinking"><p>{{thinking}}</p></div>
          <div data-testid="markdown-reply" data-message-id="{{id}}" data-message-type="Chat" x-each="blocks" x-html="html"></div>
          <div data-testid="CopyButtonContainerTestId" x-if="done"><button data-testid="CopyButtonTestId" aria-label="Copy Response" x-on="copy"></button></div>
          <button data-testid="chat-suggestion" x-if="done && last" x-on="suggestion">Tell me more</button>
        </div></div>
      </div>
    </div>
    <div x-html="notice"></div>
    <div>
      <span id="m365-chat-editor-target-element" role="combobox" contenteditable="true" x-use="editor"></span>
      <button class="fai-SendButton" type="submit" aria-label="Send" x-if="filled && !busy" x-attr="disabled: !ready" x-on="send"></button>
      <button aria-label="Stop generating" x-if="busy" x-on="stop"></button>
    </div>
    <div role="dialog" aria-label="Security check required" hidden></div>
  </main>

markdown:
  code: '<div role="group" aria-label="Code Preview"><div class="scriptor-component-code-block"><div data-testid="one-copilot-code-identity"><span>{{Lang}}</span></div><button aria-label="Copy code" x-on="copyCode:{{n}}"></button>{{{lines}}}</div></div>'
  line: '<div data-line-index="{{index}}">{{nbsp}}</div>'
  blankLine: '<div data-line-index="{{index}}" data-line-empty="true">&nbsp;</div>'

gates:
  login:
    url: https://login.live.com/oauth20_authorize.srf
    html: '<h1>Sign in</h1><input type="email" name="loginfmt">'
  challenge:
    html: '<div role="dialog" aria-label="Security check required"><label><input type="checkbox">I am human</label></div>'
