import quikchat from "quikchat";
import "../../node_modules/quikchat/dist/quikchat.css";
import { growing, root } from "./backend.js";

const chat = new quikchat(root, async (_, prompt) => {
  chat.messageAddNew(prompt, "Me", "right", "user");
  const id = chat.messageAddTypingIndicator("Bot");
  for await (const text of growing(prompt)) chat.messageReplaceContent(id, text);
});
chat.messageAddNew("Hello! How can I help?", "Bot", "left", "assistant");
