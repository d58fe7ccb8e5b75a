// Uploads, and the chips that stand for them.
import { staged } from "./boot.js";
import { draw, state } from "./state.js";

/** @param {File} file */
export async function upload(file) {
  const { name } = file;
  const label = staged.ShortChips ? name.replace(/^(.{3}).*?(\.\w+)?$/, "$1…(1)$2") : name;
  const chip = { name, label, id: "", uploading: true, failed: false };
  state.files.push(chip);
  draw();
  const query = new URLSearchParams({ name, type: file.type });
  const response = await fetch(`/-/upload?${query}`, { method: "POST", body: file }).catch(() => undefined);
  if (response?.ok) chip.id = await response.text();
  chip.failed = !chip.id;
  chip.uploading = false;
  draw();
}

/** @param {HTMLInputElement} input */
export function useFileInput(input) {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    state.menu = "";
    files.filter((file) => input.accept !== "image/*" || file.type.startsWith("image/")).forEach(upload);
    input.value = "";
  });
  if (staged.ImageInput && input.accept !== "image/*") {
    const images = /** @type {HTMLInputElement} */ (input.cloneNode());
    images.accept = "image/*";
    images.removeAttribute("id");
    useFileInput(images);
    input.before(images);
  }
}
