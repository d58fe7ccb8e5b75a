import ChatBot from "react-chatbotify";
import { createRoot } from "react-dom/client";
import { growing, root } from "../backend.js";

const flow = {
  start: { message: "Hello! How can I help?", path: "answer" },
  answer: {
    async message({ userInput, streamMessage, endStreamMessage }) {
      for await (const text of growing(userInput)) await streamMessage(text);
      await endStreamMessage("BOT");
    },
    path: "answer",
  },
};
createRoot(root).render(<ChatBot flow={flow} />);
