// Typing into any kind of field, and judging what the page made of the text.

/** Whether an element only takes the keys for an editor that keeps and draws its text elsewhere. @param {Element} el */
function isProxy(el) {
  if (el.localName !== 'textarea') return Boolean(Reflect.get(el, 'editContext')) && !el.hasAttribute('contenteditable');
  const sight = sightAt(el);
  if (sight?.style.position !== 'absolute' || sight.style.visibility !== 'visible') return false;
  return sight.faint || sight.parked !== null || Number(sight.style.zIndex) < 0;
}

/** The field that an element is or wraps. A frame may be one as a whole. @param {Element} el */
function fieldOf(el) {
  const page = /** @type {Document | null} */ (innerRoot(el))?.body;
  if (page) return page;
  const editor = editorOf(el);
  if (isField(editor) ? editor === el || !editor.readOnly : editor.isContentEditable) return editor;
  const proxy = [...(el.shadowRoot ?? el).querySelectorAll('textarea, div')].find(isProxy);
  // A component may keep its field transparent until it has the focus.
  return /** @type {HTMLElement} */ (proxy ?? editor.shadowRoot?.querySelector('input, textarea') ?? editor);
}

/** Tells the page that the person changed a field, and lets it draw its answer. @param {Element} el */
async function announce(el) {
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
  await pause();
}

/** Sets a picker, such as a date. It returns the picker's type if that refuses the value, or 'undone' if the page does. @param {string} ref @param {string} value */
async function setPicker(ref, value) {
  const input = /** @type {HTMLInputElement} */ (held(ref));
  const trial = /** @type {HTMLInputElement} */ (input.cloneNode());
  trial.value = value;
  if (trial.value.toLowerCase() !== value.toLowerCase()) return input.type;
  input.focus();
  input.value = value;
  await announce(input);
  return (await comesTrue(() => input.value === trial.value)) ? '' : 'undone';
}

/** Focuses a code editor. It returns the keys that select all its text, or nothing if it takes none. @param {string} ref */
function enterCode(ref) {
  const el = held(ref);
  el.focus();
  if (!el.matches(':focus') || el.matches('[readonly], [aria-readonly="true"]')) return '';
  return navigator.platform.startsWith('Mac') ? 'Meta+a' : 'Control+a';
}

/** Pastes into a code editor, which then adds no brackets or indentation, and says whether it took the text. @param {string} ref @param {string} text */
async function pasteCode(ref, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const taken = !clipboardEvent(held(ref), 'paste', clipboardData);
  await pause();
  return taken;
}

/** Whether what is selected in a code editor is the text. @param {string} ref @param {string} text */
function copiesAs(ref, text) {
  const el = held(ref);
  const clipboardData = new DataTransfer();
  // An editor that leaves copying to the browser puts the text in its proxy.
  const got = clipboardEvent(el, 'copy', clipboardData) && isField(el) ? el.value : clipboardData.getData('text/plain');
  return withoutCaretMarks(got.replaceAll('\r\n', '\n')) === withoutCaretMarks(text);
}

/**
 * A text's sign, its digits up to any decimal mark, and its decimals.
 * @param {string} text @param {boolean} point whether a point before three digits is a decimal mark
 */
function figuresOf(text, point) {
  const [, whole, mark, decimals] = /^(.*)([.,])(\d+)\D*$/s.exec(text) ?? [];
  const fraction = mark && !whole.includes(mark) && (decimals.length !== 3 || (point && mark === '.'));
  return {
    minus: /^[^\d_]*[-\u2212]\D?\d/.test(text),
    whole: (fraction ? whole : text).replace(/\D/g, ''),
    decimals: fraction ? decimals.replace(/0+$/, '') : '',
  };
}

/** Whether what a field shows means what was typed: 1234 may become $1,234.00, but not 12.34. @param {string} shown @param {string} typed */
function meansTheSame(shown, typed) {
  if (typed === '') return !/[\p{L}1-9]/u.test(shown.replace(/^[^_]*__/, '')); // a mask's prefix and blanks, or a zero
  if (/\p{L}/u.test(typed) || !/\d/.test(typed)) {
    const [got, want] = [shown, typed].map((words) => words.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase());
    return want !== '' && got === want && [...typed.replace(/[\p{L}\p{N}\s-]/gu, '')].every((mark) => shown.includes(mark));
  }
  const want = figuresOf(typed, true);
  // A mask may supply a country's dialling code.
  return [shown, shown.replace(/^\+\d{1,3}(?=\D)/, '')].some((text) => JSON.stringify(figuresOf(text, want.decimals !== '')) === JSON.stringify(want));
}

/** The boxes of a code, one for each character, if a field is the first of them. @param {Element} el @param {number} count */
function boxesFrom(el, count) {
  const row = el.localName === 'input' ? closestWhere(el, (above) => above.querySelectorAll('input').length > 1) : null;
  const fields = [...(row?.querySelectorAll('input') ?? [])].filter(isVisible);
  const boxes = fields.slice(fields.findIndex((field) => field === el)).slice(0, count);
  const { bottom } = el.getBoundingClientRect();
  // Narrow fields one under another are a column of quantities.
  const single = (/** @type {HTMLInputElement} */ box) => box.maxLength === 1 || (box.offsetWidth <= 80 && box.getBoundingClientRect().top < bottom - 1);
  return count > 1 && boxes.length === count && boxes.every((box) => box.value.length < 2 && single(box)) ? boxes : [];
}

/** What has become of a text that a field does not hold as it was given; see fate in typing.go. @param {string} ref @param {string} text */
function fateOf(ref, text) {
  const el = held(ref);
  const boxes = boxesFrom(el, text.length);
  if (boxes.length) return boxes.map((box) => box.value).join('').toLowerCase() === text.toLowerCase() ? 'spread' : 'boxes';
  const shown = editorText(el);
  // A field for a code empties itself once the page has taken that.
  if (shown === '' && text !== '' && typing?.heard === text) return 'moved';
  if (isSecret(el)) return '';
  if (meansTheSame(shown, text)) return 'formatted';
  const word = /[\p{L}\p{N}]+/u.exec(text)?.[0];
  const around = word && !shown.includes(word) && closestWhere(parentOf(el), (above) => textOf(above).trim() !== '');
  return around && around.localName !== 'body' && textOf(around).includes(word) ? 'moved' : '';
}

/** The field that is being typed into, and what it held at its last input. @type {{field: HTMLElement, ref: string, heard: string | null, done: AbortController} | null} */
let typing = null;

/** Starts to watch a field that is about to be given text. @param {HTMLElement} field */
function watchField(field) {
  typing?.done.abort();
  const watched = { field, ref: hold(field), heard: /** @type {string | null} */ (null), done: new AbortController() };
  const hear = () => (watched.heard = isField(field) ? field.value : '');
  for (const type of ['beforeinput', 'input', 'paste']) field.addEventListener(type, hear, { capture: true, signal: watched.done.signal });
  typing = watched;
}

/** What has become of a field that left the page; see a departure in typing.go. @param {string} ref @param {string} text */
function traceField(ref, text) {
  if (typing?.ref !== ref) return {}; // it went with its document
  const { field, heard } = typing;
  const marks = ['name', 'type', 'placeholder', 'aria-label'];
  /** @param {Element} el */
  const resembles = (el) => (field.id !== '' && el.id === field.id) || marks.every((mark) => el.getAttribute(mark) === field.getAttribute(mark));
  const editors = queryAll(isField(field) ? field.localName : '[contenteditable]', allRoots());
  const twins = editors.filter((el) => resembles(el) && isVisible(el) && (!field.id || !el.id || el.id === field.id || el.matches(':focus')));
  const heir = twins.find((el) => editorHolds(el, text));
  /** @type {HTMLElement | undefined} */ (heir)?.focus();
  return { heir: heir !== undefined, twins: twins.length > 0, untouched: heard === null };
}

expose({ setPicker, enterCode, pasteCode, copiesAs, fateOf, traceField });
