// The composer and the controls around it.

/** The state of the sending in progress. */
const sending = {
  /** The editor that was filled. @type {Element | null} */
  editor: null,
  text: '',
  /** The page let the browser submit its form, so its scripts were not running yet. */
  unhandled: false,
  /** The editor, from when a sending is prepared until any input for it reaches the page. @type {Element | null} */
  untouched: null,
};

/** @param {View} view */
function controlFacts(view) {
  /** @param {string} css */
  const shown = (css) => queryAll(css, view.outside).find((el) => !closestWhere(el, (above) => view.turns.has(above)) && isVisible(el));
  const ready = view.composer !== null && isEditable(view.composer);
  const dialog = ready ? undefined : shown('dialog[open], [role="dialog"], [role="alertdialog"], [aria-modal="true"]');
  return {
    composer: view.composer ? hold(view.composer) : '',
    editable: ready,
    // Asking costs the length of the prompt, so not once the page has taken it.
    filled: !view.own && sending.editor !== null && sending.editor.isConnected && editorHolds(sending.editor, sending.text),
    dialog: dialog ? describe(dialog) : '',
    anyEditor: ready || shown('textarea, [contenteditable="true"], [contenteditable=""], [role="textbox"]') !== undefined,
    password: !ready && shown('input[type="password"], input[autocomplete*="username"], input[autocomplete="one-time-code"]') !== undefined,
  };
}

/** How many elements lie between el and the nearest one that also holds other. @param {Element} el @param {Element} other */
function distance(el, other) {
  let steps = 0;
  for (let above = /** @type {Element | null} */ (other); above && !encloses(above, el); above = parentOf(above)) steps++;
  return steps;
}

/** The element to act on for a selector, or '' if none is ready. @param {string} name @param {boolean} sends */
function target(name, sends) {
  const view = takeView();
  let { elements } = onPage(view, name);
  const { editor } = sending;
  if (sends && editor) {
    // A loose fallback must not press the button of some other form.
    elements = elements.filter((el) => el.closest('form') === null || encloses(/** @type {Element} */ (el.closest('form')), editor) || editor.closest('form') === null && distance(el, editor) < 3);
    const nearest = Math.min(...elements.map((el) => distance(el, editor)));
    elements = elements.filter((el) => distance(el, editor) === nearest);
  } else if (!elements.length) {
    // A gate's button may lie in the reply, or in the turn that failed.
    ({ elements } = inReply(view, name));
  }
  const ready = elements.find(isEnabled);
  return ready ? hold(ready) : '';
}

/** The site's own words in a selector. @param {string} name */
function quote(name) {
  const view = takeView();
  const el = inReply(view, name).elements[0] ?? onPage(view, name).elements[0];
  return el ? shownText(el) : '';
}

/** The words of an alert or toast outside the conversation's text. */
function notice() {
  const view = takeView();
  const said = [...view.users, ...view.replies.filter((turn) => !view.reply.includes(turn)), ...bodiesOf(view).elements];
  const shown = queryAll('[role="alert"], [role="status"], [role="alertdialog"], [class*="toast" i], [id*="toast" i]', view.roots).filter(
    (el) => isVisible(el) && !el.closest('nav, aside') && !said.some((part) => encloses(part, el)),
  );
  return shown.map(shownText).findLast(Boolean) ?? '';
}

/** @param {string} ref @param {string} text */
function noteFilled(ref, text) {
  sending.editor = held(ref);
  sending.text = text;
}

/** @type {AbortController | null} */
let sendGuard = null;

/** Lets the next input through only while the editor holds the text, at this address. @param {string} url */
function guardSend(url) {
  const { editor, text } = sending;
  inputCondition.check = () => {
    const stands = location.href === url && (!editor || (editor.isConnected && editorHolds(editor, text)));
    if (stands) sending.untouched = null;
    return stands;
  };
  sending.unhandled = false;
  sendGuard = new AbortController();
  // Left alone, the browser would put the prompt in the address and reload.
  editor?.ownerDocument.defaultView?.addEventListener('submit', (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.hasAttribute('action') || form.hasAttribute('method')) return;
    event.preventDefault();
    sending.unhandled = true;
  }, { signal: sendGuard.signal });
}

/** Ends guardSend, and says whether the page's scripts were not listening. */
function endSend() {
  sending.untouched = null;
  inputCondition.check = null;
  sendGuard?.abort();
  return sending.unhandled;
}

/** Calls off a sending whose input has not arrived, so that it never can. Returns whether it was in time. */
function callOff() {
  const { untouched, text } = sending;
  const inTime = untouched !== null && untouched.isConnected && editorHolds(untouched, text);
  if (inTime) inputCondition.check = () => false;
  return inTime;
}

/** The rows of a menu. @param {string} name @param {string} label @param {string} locked */
function menuRows(name, label, locked) {
  const on = '[aria-checked="true"], [aria-selected="true"], [data-state="checked"], :checked';
  return onPage(takeView(), name).elements.map((row) => {
    const part = /** @type {HTMLElement} */ ((label && row.querySelector(label)) || row);
    const disabled = !isEnabled(row) || row.matches('[data-disabled]:not([data-disabled="false"])');
    return {
      ref: hold(row),
      label: oneLine((part.innerText || textOf(part)).trim().split('\n')[0]),
      locked: disabled || Boolean(locked && (row.matches(locked) || row.querySelector(locked))),
      checked: row.matches(on) || row.querySelector(on) !== null,
    };
  });
}

/** The file input that takes all the files. @param {string} name @param {{name: string, type: string}[]} files */
function fileInput(name, files) {
  /** @param {HTMLInputElement} input */
  const takes = (input) => {
    const kinds = input.accept.toLowerCase().split(',').map((kind) => kind.trim()).filter(Boolean);
    /** @param {{name: string, type: string}} file @param {string} kind */
    const fits = (file, kind) => kind === '*' || kind === '*/*' || kind === file.type || (kind[0] === '.' && file.name.toLowerCase().endsWith(kind)) || (kind.endsWith('/*') && file.type.startsWith(kind.slice(0, -1)));
    return !input.disabled && files.every((file) => !kinds.length || kinds.some((kind) => fits(file, kind)));
  };
  const view = takeView();
  const inputs = /** @type {HTMLInputElement[]} */ (firstMatch(fallbacksOf(name), view.roots, (el) => takes(/** @type {HTMLInputElement} */ (el))).elements);
  if (view.composer) inputs.sort((a, b) => distance(a, /** @type {Element} */ (view.composer)) - distance(b, /** @type {Element} */ (view.composer)));
  return inputs.length ? { ref: hold(inputs[0]), multiple: inputs[0].multiple } : null;
}

/** An input of awa's own, through which the browser reads files. */
const fileReader = document.createElement('input');

/** Hands on the reader's files, with a type for those that the browser has none for. @param {string} ref @param {string[]} types */
function giveTyped(ref, types) {
  const files = [...(fileReader.files ?? [])];
  if (files.every((file) => file.type)) return false;
  const transfer = new DataTransfer();
  files.forEach((file, i) => transfer.items.add(new File([file], file.name, { type: file.type || types[i], lastModified: file.lastModified })));
  const input = /** @type {HTMLInputElement} */ (held(ref));
  input.files = transfer.files;
  for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return true;
}

/** A code block's Copy button. @param {string} ref @param {{block: string, copy: string}[]} rules */
function copyButton(ref, rules) {
  const block = held(ref);
  const css = rules.find((rule) => rule.copy && block.matches(rule.block))?.copy;
  const button = css && block.querySelector(css);
  return button ? hold(button) : '';
}

expose({
  target, quote, notice, noteFilled, guardSend, endSend, callOff, menuRows, fileInput, giveTyped, copyButton,
  fileReader: () => Object.assign(fileReader, { type: 'file', multiple: true }),
});
