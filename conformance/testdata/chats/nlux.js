import { createAiChat } from "@nlux/core";
import "@nlux/themes/nova.css";
import { pieces, root } from "./backend.js";

createAiChat()
  .withAdapter({
    async streamText(prompt, observer) {
      for await (const piece of pieces(prompt)) observer.next(piece);
      observer.complete();
    },
  })
  .mount(root);
