// The composer: a real editor, and the ways in which pages spoil its text.
import { site, staged } from "./boot.js";
import { upload } from "./files.js";
import { draw, state } from "./state.js";

/** How long after the first input a staged fault strikes, in milliseconds. */
const reaction = 20;

/** @type {import("./types.js").Editor | undefined} */
let editor;

export const read = () => editor?.read() ?? "";

/** @param {string} text */
export const write = (text) => editor?.write(text);

/** @param {string} text */
const toChip = (text) => upload(new File([text], "Pasted text.txt", { type: "text/plain" }));

/**
 * Makes an element the composer, once it is on the page.
 * @param {HTMLElement} drawn
 * @param {import("./types.js").MountEditor} mount
 * @param {{typed: () => void, enter: (event: Event) => void}} on
 */
export function useComposer(drawn, mount, on) {
  const pattern = drawn.cloneNode(true);
  const cutAt = staged.CutAt ?? site.quirks.cutAt ?? Infinity;
  const refuseOver = staged.RefuseOver ?? site.quirks.refuseOver ?? Infinity;
  let element = drawn;
  let touched = false;
  let enabling = 0;

  function changed() {
    const text = read();
    if (text.length > cutAt) return write(text.slice(0, cutAt));
    if (text.length > (staged.ChipOver ?? Infinity)) {
      toChip(text);
      return write("");
    }
    state.filled = text.trim() !== "";
    const ready = state.filled && text.length <= refuseOver;
    clearTimeout(enabling);
    state.ready = ready && !staged.SendDelay;
    if (ready && staged.SendDelay) {
      enabling = window.setTimeout(() => {
        state.ready = true;
        draw();
      }, staged.SendDelay / 1e6);
    }
    draw();
    if (touched || !state.filled || text === staged.Draft) return;
    touched = true;
    if (staged.SwapOnInput) setTimeout(swap, reaction);
    if (staged.LateDraft) setTimeout(() => write(`${staged.Draft}${read()}`), reaction);
    on.typed();
  }

  function start() {
    element.addEventListener("keydown", enter, true);
    element.addEventListener("paste", paste, true);
    editor = mount(element, changed);
    if (staged.Draft && !staged.LateDraft) write(staged.Draft);
    changed();
  }

  function swap() {
    const fresh = /** @type {HTMLElement} */ (pattern.cloneNode(true));
    element.replaceWith(fresh);
    element = fresh;
    start();
  }

  /** @param {KeyboardEvent} event */
  function enter(event) {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!site.quirks.noEnter && !staged.TrustedOnly) on.enter(event);
  }

  /** @param {ClipboardEvent} event */
  function paste(event) {
    const text = event.clipboardData?.getData("text/plain") || (event.clipboardData?.getData("text/html") ?? "").replace(/<[^>]*>/g, "");
    if (text.length <= (site.quirks.pasteChipOver ?? Infinity)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    toChip(text);
  }

  /** @param {number} ms */
  function playDead(ms) {
    const over = new AbortController();
    const revive = () => {
      over.abort();
      swap();
    };
    let timer = setTimeout(revive, ms);
    // A press just before the swap could not be told from one that was taken.
    const postpone = () => {
      clearTimeout(timer);
      timer = setTimeout(revive, ms);
    };
    addEventListener("pointerdown", postpone, { capture: true, once: true, signal: over.signal });
  }

  if (staged.DeadFor) playDead(staged.DeadFor / 1e6);
  else queueMicrotask(start);
}
