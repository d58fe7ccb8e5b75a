// A textarea whose text counts only once an input event has announced it, as in React.
import { run } from "../app.js";

run((element, changed) => {
  const area = /** @type {HTMLTextAreaElement} */ (element);
  let model = "";
  area.addEventListener("input", () => {
    model = area.value;
    changed();
  });
  return {
    read: () => model,
    write(text) {
      area.value = model = text;
      changed();
    },
  };
});
