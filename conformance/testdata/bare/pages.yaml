# Pages with no more than a site's skeleton: no styles, login marks or options.
# "like" takes another page's markup; "script" changes the chat in chat.html;
# "serve" is the Content-Type and body given to any request that is not for a page.
chatgpt:
  html: |
    <main data-turn-key="U1"></main>
    <form data-chatgpt-composer><div contenteditable="true" role="textbox"></div><button type="submit" data-send></button></form>
    <template id="user"><div data-chatgpt-search-unit-key="t:0:user"><div data-user-message-bubble="true" data-text></div></div></template>
    <template id="reply"><div data-chatgpt-search-unit-key="t:2:assistant"><h4 data-conversation-role="assistant">ChatGPT said:</h4>
      <div data-markdown-text-style="assistant-message"><div data-dil-response><p data-text></p></div></div></div>
      <div class="turn-action-controls" data-end><button aria-label="Copy"></button></div></template>
claude:
  html: |
    <main></main><div data-testid="chat-input" contenteditable="true"></div><button data-testid="chat-input-send" data-send></button>
    <template id="user"><div data-testid="user-message" data-text></div></template>
    <template id="reply"><div data-testid="assistant-message" data-is-streaming="true" data-then="data-is-streaming=false">
      <div data-cds="TurnStatus">Thought for 2s</div><div data-cds="Prose"><div class="standard-markdown"><p data-text></p></div></div></div></template>
copilot:
  html: |
    <main></main><div id="m365-chat-editor-target-element" contenteditable="true"></div><button class="fai-SendButton" data-send></button>
    <template id="user"><div data-testid="chatQuestion"><h5>You said:</h5><span data-text></span></div></template>
    <template id="reply"><div data-testid="copilot-message-div"><div class="fai-CopilotMessage" aria-busy="true" data-then="aria-busy=false">
      <div data-testid="markdown-reply"><p data-text></p></div><button data-testid="CopyButtonTestId" data-end></button></div></div></template>
deepseek:
  html: |
    <main></main><textarea name="search" placeholder="Message"></textarea>
    <div role="button" class="ds-button--primary ds-button--circle" data-send><svg><path d="M8.3125 0.98"/></svg></div>
    <template id="user"><div data-virtual-list-item-key="-2"><div class="ds-message"><div class="ds-collapsible-text" data-text></div></div></div></template>
    <template id="reply"><div data-virtual-list-item-key="2"><div class="ds-message"><div class="ds-think-content"><div class="ds-markdown">Planning.</div></div>
      <div class="ds-markdown ds-assistant-message-main-content"><p data-text></p></div></div><div class="ds-flex" data-end><div role="button"></div></div></div></template>
doubao:
  html: |
    <main></main><textarea class="semi-input-textarea"></textarea><button id="flow-end-msg-send" data-send></button>
    <template id="user"><div data-testid="send_message"><div class="md-box-root" data-text></div></div></template>
    <template id="reply"><div data-testid="receive_message"><div class="md-box-root" data-streaming="true" data-then="data-streaming=false"><p data-text></p></div>
      <div data-foundation-type="receive-message-action-bar"><button></button></div></div></template>
duckai:
  html: |
    <main></main><form data-chat-footer="true"><div data-testid="duckai-chat-input"><textarea name="user-prompt"></textarea>
      <button type="submit" data-send></button><button aria-label="Stop generating" disabled></button></div></form>
    <template id="user"><div data-testid="user-message"><h3>You said</h3><p data-text></p></div></template>
    <template id="reply"><div id="u-assistant-message-0-1" data-activeresponse="true"><div id="heading-u-assistant-message-0-1">Model</div>
      <div data-dark-theme><p data-text></p></div><div data-message-actions data-end><button data-copyairesponse="true"></button></div></div></template>
gemini:
  html: |
    <main></main><rich-textarea><div class="ql-editor" contenteditable="true"></div></rich-textarea>
    <gem-icon-button class="send-button"><button data-send></button></gem-icon-button>
    <template id="user"><user-query><div class="query-text" data-text></div></user-query></template>
    <template id="reply"><model-response><message-content><div class="markdown markdown-main-panel"><p data-text></p></div></message-content>
      <div class="response-footer" data-then="class=response-footer complete"></div></model-response></template>
grok:
  html: |
    <main></main><form><div data-testid="chat-input"><div contenteditable="true"></div></div><button data-testid="chat-submit" data-send></button></form>
    <template id="user"><div id="response-U1"><div data-testid="user-message"><span data-bubble-text data-text></span></div></div></template>
    <template id="reply"><div id="response-A1"><div data-testid="assistant-message"><div class="response-content-markdown"><p data-text></p></div></div>
      <div data-testid="response-footer-actions" data-end><button aria-label="Copy response"></button></div></div></template>
kimi:
  html: |
    <main></main><div class="chat-input-editor" data-lexical-editor="true" contenteditable="true"></div><div class="send-button-container" data-send>Send</div>
    <template id="user"><div class="chat-content-item-user" data-text></div></template>
    <template id="reply"><div class="chat-content-item-assistant"><div class="markdown-container"><div class="markdown"><div class="paragraph" data-text></div></div></div>
      <div class="segment-assistant-actions" data-end>Copy</div></div></template>
mistral:
  html: |
    <main></main><form><div class="ProseMirror" contenteditable="true"></div><button type="submit" hidden></button><button aria-label="Send question" data-send></button></form>
    <template id="user"><div data-message-author-role="user"><div class="select-text" data-text></div><div class="text-hint">1:04pm</div></div></template>
    <template id="reply"><div data-message-author-role="assistant"><div data-message-part-type="answer"><p data-text></p></div>
      <div data-end><button aria-label="Like"></button></div></div></template>
perplexity:
  html: |
    <main></main><div id="ask-input" contenteditable="true"></div><button aria-label="Submit" data-send></button>
    <template id="user"><div data-message-bubble="right"><div data-renderer="lm" data-text></div><button aria-label="Copy query"></button></div></template>
    <template id="reply"><div><div data-workflow-final-text><div class="prose" data-renderer="lm"><p data-text></p></div></div>
      <div data-end><button aria-label="Copy"></button></div></div></template>
qwen:
  html: |
    <main></main><textarea class="message-input-textarea"></textarea><button class="send-button" data-send></button>
    <template id="user"><div class="qwen-chat-message-user"><p class="user-message-content" data-text></p></div></template>
    <template id="reply"><div class="qwen-chat-message-assistant"><div class="response-message-content phase-answer"><div class="qwen-markdown"><div data-text></div></div></div>
      <div>信用卡额度的上限是多少？</div><button class="qwen-chat-package-comp-new-action-control-container-copy" data-end></button></div></template>
zai:
  html: |
    <main></main><textarea id="chat-input"></textarea><button id="send-message-button" data-send></button>
    <template id="user"><div id="message-u1" class="user-message"><div class="chat-user" data-text></div></div></template>
    <template id="reply"><div id="message-r1"><div class="chat-assistant"><div id="response-content-container"><p data-text></p></div></div>
      <div data-end><button class="copy-response-button"></button></div></div></template>
example:
  html: |
    <main></main><form><textarea name="prompt"></textarea><button type="submit" data-send>Send</button></form>
    <template id="user"><div class="turn user" data-text></div></template>
    <template id="reply"><div class="turn assistant"><div class="markdown" data-text></div></div><div data-end><button class="copy">Copy</button></div></template>

another end frame:
  like: doubao
  serve: [text/event-stream, "data: {\"text\":\"a\"}\n\ndata: [DONE]\n\n"]
  script: chat.carry = async (prompt) => (await post('/chat/completion', prompt)).text()
no end frame:
  like: doubao
  serve: [text/event-stream, "data: {\"text\":\"a\"}\n\n"]
  script: chat.carry = async (prompt) => (await post('/chat/completion', prompt)).text()
  code: answer_interrupted
socket with another end frame:
  like: copilot
  serve: ['', '{"type":"done"}']
  script: |
    chat.carry = (prompt) => new Promise((resolve) => {
      const socket = new WebSocket('/m365Copilot/Chathub/1');
      socket.onopen = () => socket.send(JSON.stringify({ prompt }));
      socket.onclose = resolve;
    });
plain JSON for a stream:
  like: deepseek
  serve: [application/json, '{"answer":"a"}']
  script: chat.carry = async (prompt) => (await post('/api/v0/chat/completion', prompt)).json()
response never read:
  like: qwen
  serve: [application/json, '{}']
  script: chat.carry = async (prompt) => { window.kept = await post('/api/v2/chat/completions', prompt) }
stream left open after its end:
  like: duckai
  serve: [text/event-stream, "data: [DONE]\n\n"]
  script: chat.carry = async (prompt) => { window.kept = (await post('/duckchat/v1/chat?hold', prompt)).body.getReader(); await kept.read() }
refused with the prompt in the address:
  like: example
  script: chat.carry = (prompt) => new Promise(() => { new EventSource('/chat?refuse&' + new URLSearchParams({ prompt })) })
  code: access_blocked
an account with no temporary chat:
  like: gemini
  script: document.body.insertAdjacentHTML('afterbegin', '<a href="https://accounts.google.com/SignOutOptions">Me</a>')
  code: session_mode_unknown
gate words in the prompt:
  like: perplexity
  prompt: You've hit your usage limit, it says. Why?
  script: |
    document.body.insertAdjacentHTML('afterbegin', '<div class="sidebar"><div>You have reached your limit, help</div></div><h2></h2>');
    chat.sent = (prompt) => { $('h2').textContent = prompt };
a reply that waits for Continue:
  like: zai
  script: chat.write = (slot, text) => { slot.append(text.slice(0, 9)); slot.closest('[id^=message-]').insertAdjacentHTML('beforeend', '<button>Continue</button>') }
  code: answer_interrupted
other stop buttons:
  like: example
  script: |
    document.body.insertAdjacentHTML('afterbegin', '<div>Radio <button class="stop">Stop</button></div>');
    $('[data-end]', $('#reply').content).insertAdjacentHTML('beforeend', '<button class="stop">Stop reading</button>');
copy button of a code block:
  like: example
  script: |
    chat.write = async (slot) => {
      slot.innerHTML = '<div><div class="header">go <button class="copy">Copy</button></div><pre><code>x := 1</code></pre></div>';
      await pause(1500);
      slot.insertAdjacentHTML('beforeend', '<p>That is all.</p>');
    };
  answer: "```go\nx := 1\n```\n\nThat is all."
editor with a block for each line:
  like: claude
  script: |
    editor.innerHTML = '<div><br></div>';
    chat.read = () => [...editor.childNodes].map((line) => line.textContent).join('\n');
layout that only the browser knows:
  like: example
  script: |
    document.head.insertAdjacentHTML('beforeend', '<style>.markdown { white-space: pre-wrap } .n { white-space: normal } .b { display: block } .i { display: inline } .f { display: flex }</style>');
    const make = (tag, ...children) => { const el = document.createElement(tag); el.append(...children); return el };
    chat.write = (slot) => {
      slot.innerHTML = '<p class="n">one\n   line</p><div>in <div class="i">a</div> row</div><p>See <button>Brest</button> too. <button>Copy</button></p><p class="f"><span>$</span><span>5</span></p>' +
        '<p><strong>注意：</strong>这是<em>“引文”</em>。</p><ol><li>Run<pre><code><span class="b">a</span><span class="b">  b</span></code></pre></li></ol>';
      slot.append(make('div', make('tr', make('th', 'Port'), make('th', 'Tide')), make('tr', make('td', 'Brest'), make('td', 'a|b'))));
    };
  answer: "one line\n\nin a row\n\nSee Brest too.\n\n$5\n\n**注意：** 这是 *“引文”*。\n\n1. Run\n\n   ```\n   a\n     b\n   ```\n\n| Port | Tide |\n|---|---|\n| Brest | a\\|b |"
thousands of lines in a plain editor:
  like: copilot
  repeat: 800
editor that is read as textContent:
  like: chatgpt
  script: chat.read = () => editor.textContent
editor with a model fed by input events:
  like: grok
  script: |
    let model = '';
    chat.read = () => model;
    editor.addEventListener('input', (e) => { if (e.inputType !== 'insertReplacementText') model += e.data ?? '\n' });
an error in place of the reply:
  like: chatgpt
  script: |
    $('#reply').innerHTML = '<div class="text-token-text-error">Something went wrong.</div>';
    chat.write = () => {};
  code: site_error
an alert that no gate knows:
  like: mistral
  script: |
    chat.write = (slot, text) => {
      slot.append(text.slice(0, 9));
      slot.closest('[data-message-author-role]').insertAdjacentHTML('beforeend', '<div role="alert">Połączenie zostało przerwane</div>');
    };
  code: site_error
toolbar flashes in a pause, with no stream:
  like: kimi
  script: |
    chat.write = async (slot, text) => {
      slot.append('Let me look.');
      await pause(2500);
      const turn = slot.closest('.chat-content-item-assistant');
      turn.insertAdjacentHTML('beforeend', '<div class="segment-assistant-actions">Copy</div>');
      await pause(400);
      turn.lastChild.remove();
      slot.textContent = text;
    };
reply that quotes the prompt inside the user's turn:
  like: example
  prompt: Why are there tides?
  script: |
    chat.write = (slot) => {
      $('.user').append($('.assistant'));
      slot.textContent = 'You asked: Why are there tides? The moon.';
    };
  answer: 'You asked: Why are there tides? The moon.'
toolbar that shows only under the mouse:
  like: example
  script: |
    document.head.insertAdjacentHTML('beforeend', '<style>.turn:not(:hover) .copy { visibility: hidden }</style>');
