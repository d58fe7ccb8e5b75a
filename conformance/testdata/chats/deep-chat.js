import "deep-chat";
import { root } from "./backend.js";

const chat = document.createElement("deep-chat");
Object.assign(chat, { connect: { url: "/api/events", stream: true }, introMessage: { text: "Hello! How can I help?" }, avatars: true, names: true });
root.append(chat);
