import { ChatContainer, MainContainer, Message, MessageInput, MessageList, TypingIndicator } from "@chatscope/chat-ui-kit-react";
import "@chatscope/chat-ui-kit-styles/dist/default/styles.min.css";
import { marked } from "marked";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { growing, root } from "../backend.js";

function App() {
  const [messages, setMessages] = useState([{ message: "Hello! How can I help?", direction: "incoming" }]);
  const [typing, setTyping] = useState(false);
  async function send(_, prompt) {
    const asked = [...messages, { message: prompt, direction: "outgoing" }];
    setMessages(asked);
    setTyping(true);
    for await (const text of growing(prompt)) {
      setTyping(false);
      setMessages([...asked, { message: marked.parse(text), direction: "incoming" }]);
    }
  }
  return (
    <MainContainer>
      <ChatContainer>
        <MessageList typingIndicator={typing && <TypingIndicator content="Robot is typing" />}>
          {messages.map((model, i) => (
            <Message key={i} model={model}>
              <Message.Footer sender={model.direction === "incoming" ? "Robot" : "Visitor"} sentTime="just now" />
            </Message>
          ))}
        </MessageList>
        <MessageInput placeholder="Type here" onSend={send} />
      </ChatContainer>
    </MainContainer>
  );
}
createRoot(root).render(<App />);
