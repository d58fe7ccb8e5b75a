// Quill, with no formats.
import Quill from "quill/core.js";
import { run } from "../app.js";

// Quill parses HTML as it starts and when it is pasted into. A page that
// enforces Trusted Types allows that, and nobody else's.
let starting = false;
Reflect.get(window, "trustedTypes")?.createPolicy("default", {
  createHTML: (/** @type {string} */ html) => (starting || window.event?.type === "paste" ? html : null),
});

run((element, changed) => {
  starting = true;
  const quill = new Quill(element);
  starting = false;
  quill.on("text-change", () => queueMicrotask(changed));
  return {
    read: () => quill.getText().slice(0, -1),
    write: (text) => void quill.setText(`${text}\n`),
  };
});
