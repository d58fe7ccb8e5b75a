import "@n8n/chat/style.css";
import { createChat } from "@n8n/chat/dist/chat.bundle.es.js";

createChat({ webhookUrl: "/api/n8n", target: "#root", enableStreaming: true, loadPreviousSession: false });
