// The page's half of filling an editor and reading it back.

/** @param {Element} el @returns {el is HTMLTextAreaElement} */
function isField(el) {
  return el.localName === 'textarea' || el.localName === 'input';
}

/** The editable element that el is, or wraps. @param {Element} el */
function editorOf(el) {
  if (isField(el) || /** @type {HTMLElement} */ (el).isContentEditable) return /** @type {HTMLElement} */ (el);
  const inner = [...(el.shadowRoot ?? el).querySelectorAll('textarea, input, [contenteditable]:not([contenteditable="false"])')].find(isVisible);
  return /** @type {HTMLElement} */ (inner ?? el);
}

/** Whether text can be typed into el now. @param {Element} el */
function isEditable(el) {
  const editor = editorOf(el);
  return isEnabled(editor) && (isField(editor) ? !editor.readOnly : editor.isContentEditable);
}

/** What an editor holds, with a line for each block. @param {Element} el */
function editorText(el) {
  const editor = editorOf(el);
  if (isField(editor)) return editor.value;
  /** @type {string[]} */
  const lines = [];
  /** @type {string | null} */
  let line = null;
  const endLine = () => {
    if (line !== null) lines.push(line);
    line = null;
  };
  /** @param {Node} parent */
  const walk = (parent) => {
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE && node.nodeValue) line = (line ?? '') + node.nodeValue;
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      const child = /** @type {HTMLElement} */ (node);
      if (child.localName === 'br') {
        line ??= '';
        endLine();
      } else if (child.localName === 'img') {
        line = (line ?? '') + (child.getAttribute('alt') ?? '');
      } else if (!child.matches('.ProseMirror-widget, [data-slate-placeholder], .cm-placeholder, .ql-ui')) {
        const block = /^(p|div|li|pre|blockquote|h[1-6])$/.test(child.localName);
        if (block) endLine();
        walk(child);
        if (block) endLine();
      }
    }
  };
  walk(editor);
  endLine();
  return lines.join('\n');
}

/** Drops what editors put at the ends to hold a caret. @param {string} text */
function withoutCaretMarks(text) {
  let end = text.length;
  while (end > 0 && '\n\u200b\u200c\ufeff'.includes(text[end - 1])) end--;
  return text.slice(0, end).replaceAll('\ufeff', '');
}

/** @param {Element} editor */
function collapsesSpace(editor) {
  return !['preserve', 'break-spaces'].includes(getComputedStyle(editor).getPropertyValue('white-space-collapse'));
}

/** Whether an editor holds exactly the text. @param {Element} el @param {string} text */
function editorHolds(el, text) {
  const got = withoutCaretMarks(editorText(el));
  const want = withoutCaretMarks(text);
  if (got === want) return true;
  // Where spaces collapse, the browser can keep a run of them only as no-break spaces.
  const editor = editorOf(el);
  return !isField(editor) && collapsesSpace(editor) && got.replaceAll('\u00a0', ' ') === want.replaceAll('\u00a0', ' ');
}

/** @param {HTMLElement} editor */
function editorKind(editor) {
  if (isField(editor)) return 'field';
  if (editor.matches('.ProseMirror')) return 'prosemirror';
  if (editor.matches('.ql-editor')) return 'quill';
  return editor.matches('[data-lexical-editor]') ? 'lexical' : 'other';
}

const scriptless = matchMedia('(scripting: none)').matches;

/** Lets the page's queued work run. @param {number} [ms] */
function pause(ms = 0) {
  // No timer fires in a sandbox that runs no script, but a task does.
  if (scriptless) return Reflect.get(window, 'scheduler').postTask(() => {}, { delay: ms });
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Focuses an editor and selects what it holds. @param {string} ref @param {boolean} spaced the text to come has white space that could collapse */
async function selectEditor(ref, spaced) {
  const editor = editorOf(held(ref));
  // Or the browser would write indentation as no-break spaces.
  if (spaced && editor.isContentEditable && collapsesSpace(editor)) editor.style.whiteSpace = 'pre-wrap';
  const doc = editor.ownerDocument;
  const empty = editorHolds(editor, '') && editorText(editor).length < 3 && !editorText(editor).includes('\n');
  editor.focus();
  if (isField(editor)) editor.select();
  else if (!empty || editorKind(editor) === 'lexical') {
    // Rich editors learn of a selection from an event that comes later.
    const told = new Promise((resolve) => doc.addEventListener('selectionchange', resolve, { once: true }));
    if (!empty) doc.execCommand('selectAll');
    await Promise.race([told, pause(empty ? 0 : 50)]);
    await pause();
  }
  const active = /** @type {Root} */ (editor.getRootNode()).activeElement;
  return {
    kind: editorKind(editor),
    empty,
    bare: !isField(editor) && !editor.querySelector(':not(br)'),
    focused: active !== null && (encloses(active, editor) || encloses(editor, active)) && (active !== doc.body || editor === doc.body),
    editable: isEditable(editor),
    limit: isField(editor) ? editor.maxLength : -1,
  };
}

/** @param {string} ref @param {string} text */
function setValue(ref, text) {
  // This world has its own view of the element, so a framework that watches
  // the value property sees the change as the person's.
  const editor = editorOf(held(ref));
  if (!isField(editor)) return;
  editor.value = text;
  editor.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText', data: text }));
  editor.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @param {string} text */
function escapeHTML(text) {
  return /[&<>"\r]/.test(text) ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;').replaceAll('\r', '&#13;') : text;
}

/**
 * Copies or pastes without the system's clipboard. Returns true if the page leaves it to the browser, which does nothing.
 * @param {Element} el @param {string} type @param {DataTransfer} clipboardData
 */
function clipboardEvent(el, type, clipboardData) {
  return el.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }));
}

/**
 * Pastes text into an editor.
 * Returns false if the page turned the text into something beside the editor.
 * @param {string} ref @param {string} text @param {boolean} asHTML @param {number} chunk
 */
async function pasteText(ref, text, asHTML, chunk) {
  const editor = editorOf(held(ref));
  const around = () => editor.ownerDocument.getElementsByTagName('*').length - editor.getElementsByTagName('*').length;
  for (let at = 0, end = 0; at < text.length; at = end) {
    end = chunk > 1 ? at + chunk : text.length;
    if (/[\ud800-\udbff]/.test(text[end - 1] ?? '')) end--;
    const piece = text.slice(at, end);
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', piece);
    // ProseMirror keeps blank lines and spaces only in what it takes for its own copy.
    if (asHTML) clipboardData.setData('text/html', `<p data-pm-slice="1 1 []">${escapeHTML(piece).replaceAll('\n', '</p><p>')}</p>`);
    const before = { around: around(), length: editor.textContent?.length };
    const ignored = clipboardEvent(editor, 'paste', clipboardData);
    if (ignored) return true;
    const unchanged = () => editor.textContent?.length === before.length && piece.trim() !== '';
    for (let waited = 0; unchanged() && waited < 200; waited += 10) await pause(waited && 10);
    if (unchanged()) return around() <= before.around;
  }
  return true;
}

/**
 * In an editor with no model of its own, the browser makes a block of each
 * line, and a page that reads innerText then gets every blank line twice.
 * One piece of text reads the same in every way.
 * @param {string} ref
 */
function flattenLines(ref) {
  const editor = editorOf(held(ref));
  const text = editorText(editor);
  const native = [...editor.querySelectorAll('*')].every((el) => el.matches('div, br, span[style]') && !el.matches('[class], [id]') && !Object.keys(/** @type {HTMLElement} */ (el).dataset).length);
  // The browser leaves the first line bare. A block there is the page's, which then reads a line from each.
  if (!native || editor.firstChild?.nodeName === 'DIV' || !editor.querySelector('div') || collapsesSpace(editor)) return;
  editor.textContent = text;
  editor.ownerDocument.getSelection()?.collapse(editor, 1);
  editor.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertReplacementText' }));
}

/** Adds to the text of an editor that holds nothing else, and says whether it did. @param {string} ref @param {string} text */
function appendPlain(ref, text) {
  const editor = editorOf(held(ref));
  const before = editor.textContent;
  if (editor.firstElementChild) return false;
  const input = { bubbles: true, composed: true, inputType: 'insertText', data: text };
  // A page that cancels this does the writing itself.
  if (editor.dispatchEvent(new InputEvent('beforeinput', { ...input, cancelable: true }))) {
    editor.textContent = before + text;
    editor.ownerDocument.getSelection()?.collapse(editor, 1);
    editor.dispatchEvent(new InputEvent('input', input));
  }
  return editor.textContent !== before;
}

/** Whether something holds, allowing the page a moment to draw. @param {() => boolean} test */
async function comesTrue(test) {
  for (let waited = 0; waited <= 150; waited += 15) {
    if (test()) return true;
    await pause(waited && 15);
  }
  return false;
}

/** Reads an editor back. @param {string} ref @param {string} text */
async function checkEditor(ref, text) {
  if (await comesTrue(() => editorHolds(held(ref), text))) return { same: true };
  const got = withoutCaretMarks(editorText(held(ref)));
  return { same: false, length: got.length, prefix: text.startsWith(got) };
}

expose({ selectEditor, setValue, pasteText, flattenLines, appendPlain, checkEditor });
