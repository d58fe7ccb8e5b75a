// Quill, with no formats.
import Quill from "quill/core.js";
import { run } from "../app.js";

run((element, changed) => {
  const quill = new Quill(element);
  quill.on("text-change", () => queueMicrotask(changed));
  return {
    read: () => quill.getText().slice(0, -1),
    write: (text) => void quill.setText(`${text}\n`),
  };
});
