import Chat, { Bubble, useMessages } from "@chatui/core/es";
import "@chatui/core/dist/index.css";
import { createRoot } from "react-dom/client";
import { growing, root } from "../backend.js";

function App() {
  const { messages, appendMsg, updateMsg } = useMessages([{ type: "text", content: { text: "你好！" } }]);
  async function send(type, prompt) {
    appendMsg({ type, content: { text: prompt }, position: "right" });
    const id = appendMsg({ type, content: { text: "…" } });
    for await (const text of growing(prompt)) updateMsg(id, { type, content: { text } });
  }
  return <Chat navbar={{ title: "助理" }} messages={messages} renderMessageContent={({ content }) => <Bubble content={content.text} />} onSend={send} />;
}
createRoot(root).render(<App />);
