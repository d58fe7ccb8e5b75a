// Finding what a verb is aimed at, and the input that has no real event.

/** @typedef {{kind: string, value: string, name: string, nth: number, purpose: string}} Query */

/** Text as it is compared: in one line and case, without soft hyphens. @param {string} text */
function folded(text) {
  return oneLine(text).replaceAll('\u00ad', '').toLowerCase();
}

/** The elements whose name is the words, else, unless exact, those whose name holds them. @param {[Element, string][]} named @param {string} words @param {boolean} exact */
function bestNamed(named, words, exact) {
  const same = named.filter(([, name]) => name === words);
  return (same.length || exact ? same : named.filter(([, name]) => name.includes(words))).map(([el]) => el);
}

/** Elements with a role that passes, and their names. @param {Root[]} roots @param {(role: string) => boolean} wanted @param {string} words @returns {[Element, string][]} */
function namedByRole(roots, wanted, words) {
  const labelsOf = labelFinder();
  const first = words.split(' ')[0];
  return queryAll(`[role], [contenteditable], a, input, select, ${[...tagRoles.keys()].join()}`, roots).flatMap((el) => {
    const role = roleOf(el);
    if (!wanted(role)) return [];
    const plain = role === 'link' && !el.firstElementChild && !el.matches('[aria-label], [aria-labelledby], [title]');
    if (plain && !textOf(el).replaceAll('\u00ad', '').toLowerCase().includes(first)) return [];
    return [[el, words && folded(nameOf(el, role, sightAt(el), labelsOf))]];
  });
}

/** The innermost elements that show the words, and all that each shows. @param {Root[]} roots @param {string} words @returns {[Element, string][]} */
function showing(roots, words) {
  /** @type {[Element, string][]} */
  const found = [];
  const squeezed = words.replaceAll(' ', '');
  /** @param {Element} el @returns {boolean} */
  const search = (el) => {
    if (!el.textContent?.replace(/[\s\u00ad]+/g, '').toLowerCase().includes(squeezed)) return false;
    if ([...el.children].filter(search).length) return true;
    const sight = sightAt(el);
    const text = sight ? folded(legibleText(sight)) : '';
    if (text.includes(words)) found.push([el, text]);
    return text.includes(words);
  };
  for (const root of roots) {
    [...root.children].forEach(search);
    const host = root.nodeType === Node.DOCUMENT_FRAGMENT_NODE && hostOf(root);
    const bare = host && [...root.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && folded(node.nodeValue ?? '').includes(words));
    if (host && bare) found.push([host, folded(textOf(host))]);
  }
  return found;
}

/** Controls by name and other elements by text; whole matches and controls come first. @param {Root[]} roots @param {Query} query @param {boolean} exact */
function byWords(roots, { value, purpose }, exact) {
  const words = folded(value);
  if (purpose === 'see') return showing(roots, words).map(([el]) => el);
  const wantsField = purpose === 'type' || purpose === 'select' || purpose === 'upload';
  const controls = namedByRole(roots, (role) => (wantsField ? fieldRoles : controlRoles).has(role), words).filter(([el]) => standIn(el, purpose));
  const same = bestNamed(controls, words, true);
  if (same.length) return same;
  const texts = showing(roots, words);
  const tiers = [bestNamed(texts, words, true), bestNamed(controls, words, exact), bestNamed(texts, words, exact)];
  return (wantsField ? [tiers[1], tiers[0]] : tiers).find((tier) => tier.length) ?? [];
}

/** The field of the list that a selection is being made in. @type {Element | null} */
let listField = null;
/** The options that showed while that list was closed, and so are not its own. @type {Element[]} */
let otherOptions = [];

/** The options that the page draws: those of listField, if it tells which they are. @param {Root[]} roots */
function drawnOptions(roots) {
  // Some lists keep the role for a hidden copy, just before what they draw.
  const all = queryAll('[role="option"]:not(option), [role="listbox"] + * [aria-selected]', roots);
  const id = listField?.getAttribute('aria-controls') ?? listField?.getAttribute('aria-owns');
  const list = id && listField?.isConnected ? /** @type {Root} */ (listField.getRootNode()).getElementById(id) : listField;
  const drawn = list && !standIn(list, 'click') ? list.nextElementSibling : null;
  const own = all.filter((el) => list?.contains(el) || drawn?.contains(el));
  return (own.length ? own : all).filter((el) => standIn(el, 'click') && (own.length || !otherOptions.includes(el)));
}

/** The drawn options whose name, or else first line, is just the words. @param {Root[]} roots @param {string} words */
function optionsNamed(roots, words) {
  const labelsOf = labelFinder();
  const options = drawnOptions(roots);
  const named = options.filter((el) => folded(nameOf(el, 'option', sightAt(el), labelsOf)) === words);
  return named.length ? named : options.filter((el) => folded(firstLine(el)) === words);
}

/** @param {Element} el */
function firstLine(el) {
  const sight = sightAt(el);
  return sight ? legibleText(sight).split('\n')[0] : '';
}

/** Everything that a query matches, shown or not. It throws on bad syntax. @param {Query} query @param {Root[]} roots @returns {Element[]} */
function matchesOf(query, roots) {
  const { kind, value } = query;
  if (kind === 'css') return queryAll(value, roots);
  if (kind === 'text') return byWords(roots, query, false);
  if (kind === 'exact') return byWords(roots, query, true);
  if (query.purpose === 'choose') return optionsNamed(roots, folded(query.name));
  if (kind === 'role') return bestNamed(namedByRole(roots, (role) => role === value, folded(query.name)), folded(query.name), false);
  if (kind === 'xpath') {
    const nodes = document.evaluate(value, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: nodes.snapshotLength }, (_, i) => /** @type {Element} */ (nodes.snapshotItem(i))).filter((node) => node.nodeType === Node.ELEMENT_NODE);
  }
  // Unmarked, it is CSS or else the whole text. "Search" is a word before it is a tag.
  const words = () => byWords(roots, query, true);
  const wordy = /^\p{Lu}/u.test(value);
  const first = wordy ? words() : [];
  if (first.length) return first;
  try {
    const found = queryAll(value, roots);
    return found.length || wordy || /^[#.[]/.test(value) ? found : words();
  } catch (error) {
    const found = words();
    if (!found.length && /^[#.[:>]|\[/.test(value)) throw error;
    return found;
  }
}

/** What a person would point at to work an element: itself, or its label. Null if it is hidden. @param {Element} el @param {string} purpose @returns {Element | null} */
function standIn(el, purpose) {
  if (purpose === 'html' || (purpose === 'upload' && el.matches('input[type="file"]'))) return el;
  if (el.localName === 'option' && el.closest('select')) return standIn(/** @type {Element} */ (el.closest('select')), purpose) && el;
  if (el.localName === 'area') return el;
  const sight = sightAt(el);
  if (sight && isPresent(sight)) return purpose === 'see' && (sight.faint || (!isVisible(el) && !legibleText(sight, 1))) ? null : el;
  if (purpose === 'see' || purpose === 'read') return null;
  // A list that cannot be searched keeps its field out of sight.
  if (purpose === 'select' && sight?.parked === el && el.matches('input[role="combobox"]')) return el.parentElement;
  if (sight?.parked === el && isSkipLink(el)) return el;
  // Editors turn off the spelling check, which a trap for robots does not.
  if ((purpose === 'type' || purpose === 'focus') && el.matches('[spellcheck="false"]') && isProxy(el)) return el;
  return [...(/** @type {HTMLInputElement} */ (el).labels ?? [])].find((label) => isPresent(sightAt(label))) ?? null;
}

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

/** The element that a verb acts on, and the way to do so. @param {Element} el @param {string} purpose */
function approach(el, purpose) {
  const control = el.closest('label')?.control ?? el;
  if (purpose === 'click') {
    if (el.localName === 'option' && el.closest('select')) return { el, way: 'option' };
    const shown = standIn(el, purpose) ?? el;
    return { el: shown, way: el.localName === 'area' || (shown === el && isSkipLink(el) && sightAt(el)?.parked) ? 'key' : 'mouse' };
  }
  if (purpose === 'upload') {
    const input = control.matches('input[type="file"]') ? control : el.querySelector('input[type="file"]');
    return input ? { el: input, way: input.hasAttribute('multiple') ? 'files' : 'file' } : { el, way: 'mouse' };
  }
  if (purpose === 'focus' && /** @type {HTMLElement} */ (el).tabIndex < 0 && !el.matches('body, html, [tabindex], :focus-within')) return { el: fieldOf(control), way: '' };
  if (purpose !== 'type' && purpose !== 'select') return { el, way: '' };
  if (control.localName === 'select') return { el: control, way: 'select' };
  if (purpose === 'select') {
    listField = el.matches('[role="combobox"], [role="listbox"]') ? el : (el.querySelector('[role="combobox"]') ?? control);
    otherOptions = listField.matches('[aria-expanded="false"]') ? queryAll('[role="option"]', allRoots()).filter(isVisible) : [];
    return { el: standIn(el, purpose) ?? el, way: listField.matches('[role="listbox"], [aria-expanded="true"]') ? 'open' : 'mouse' };
  }
  const editor = fieldOf(isField(el) ? el : control);
  // CodeMirror 6 has no proxy, but draws only the lines in view.
  if (isProxy(editor) || editor.matches('.cm-content[contenteditable="true"]')) return { el: editor, way: 'code' };
  isSecret(editor);
  const type = editor.localName === 'input' ? /** @type {HTMLInputElement} */ (editor).type : '';
  if (/^(date|time|datetime-local|month|week|color|range)$/.test(type)) return { el: editor, way: 'value' };
  return { el: editor, way: (type && !fieldRoles.has(roleOf(editor))) || type === 'file' || !(isField(editor) || editor.isContentEditable) ? 'none' : 'fill' };
}

/** Of several matches by name, leaves out those that only go with a list that the page draws. @param {Element[]} matches @param {Query} query */
function likeliest(matches, { kind, value, purpose, nth }) {
  if (nth || matches.length < 2 || kind === 'css' || kind === 'xpath') return matches;
  const drawnOption = kind === 'role' && value === 'option' && purpose === 'click';
  const rest = matches.filter((el) => !(drawnOption ? el.localName === 'option' : purpose === 'select' && el.matches('[role="listbox"]')));
  return rest.length ? rest : matches;
}

/**
 * Looks for a query's elements. Before a click it lets a panel finish sliding
 * in, since pages ignore its buttons until then.
 * @param {Query} query
 */
async function locate(query) {
  const found = lookFor(query);
  if (!['click', 'choose'].includes(query.purpose) || !found.refs) return found;
  const el = held(found.refs[0]);
  const slides = el.ownerDocument.getAnimations().filter((animation) => {
    const moved = /** @type {CSSTransition} */ (animation).transitionProperty === 'transform' && /** @type {KeyframeEffect} */ (animation.effect).target;
    return moved && moved !== el && encloses(moved, el);
  });
  if (!slides.length) return found;
  await Promise.race([Promise.allSettled(slides.map((slide) => slide.finished)), pause(1000)]);
  return lookFor(query);
}

/** Looks once for a query's elements. Without a match it names the frames that Go must search. @param {Query} query */
function lookFor(query) {
  const { purpose, nth } = query;
  /** @type {Element[]} */
  let all;
  if (query.kind === 'ref') {
    const el = referenced(Number(query.value));
    if (el === null) return { stale: true };
    all = el ? [el] : [];
  } else {
    try {
      const roots = allRoots();
      // The target may be the button that unmasks a password.
      if (purpose === 'click' || purpose === 'focus') queryAll('input[type="password" i]', roots).forEach(isSecret);
      all = matchesOf(query, roots);
    } catch (error) {
      if (/** @type {Error} */ (error).name !== 'SyntaxError') throw error;
      return { invalid: true };
    }
  }
  const many = purpose === 'read' || purpose === 'html';
  let shown = purpose === 'see' && !nth ? [all.find((el) => standIn(el, purpose)) ?? []].flat() : likeliest(all.filter((el) => standIn(el, purpose)), query);
  if (!shown.length) {
    const frames = queryAll('iframe, frame', allRoots()).filter((frame) => !innerRoot(frame) && isVisible(frame));
    return { hidden: all.length, frames: frames.map(hold) };
  }
  const count = shown.length;
  if (nth) shown = shown.slice(nth - 1, nth);
  if (many) return { count, refs: outermost(shown).map(hold) };
  if (shown.length !== 1) return { count, several: shown.slice(0, 10).map((el) => `${describe(el)} in ${describe(parentOf(el) ?? el)}`) };
  const { el, way } = approach(shown[0], purpose);
  return { count, refs: [hold(el)], way, what: describe(el), disabled: !isEnabled(shown[0]) || !isEnabled(el) || (way === 'value' && !isEditable(el)) };
}

/** Chooses options of a select by label or value, or clicks one option. @param {string} ref @param {string[] | null} wanted */
async function chooseOptions(ref, wanted) {
  const el = held(ref);
  const select = /** @type {HTMLSelectElement} */ (el.closest('select'));
  const options = [...select.options];
  const chosen = (wanted ?? ['']).map((want) =>
    wanted
      ? (options.find((o) => oneLine(o.label) === want) ?? options.find((o) => o.value === want) ?? options.find((o) => folded(o.label) === folded(want)))
      : /** @type {HTMLOptionElement} */ (el),
  );
  const offered = options.filter(isEnabled).map((o) => oneLine(o.label));
  const missing = chosen.findIndex((option) => !option || !isEnabled(option));
  if (missing >= 0) return { missing: wanted?.[missing] ?? '', offered };
  if (chosen.length > 1 && !select.multiple) return { single: true };
  select.focus();
  if (select.multiple) for (const option of options) option.selected = chosen.includes(option);
  else select.selectedIndex = chosen[0]?.index ?? -1;
  announce(select);
  // A menu of commands goes back to its blank heading.
  const kept = await comesTrue(() => !select.isConnected || select.value === '' || chosen.every((option) => option?.selected || option?.value === select.value));
  return { undone: !kept, chosen: chosen.map((option) => oneLine(option?.label ?? '')) };
}

/** Whether listField says that its options are put away. */
async function listIsClosed() {
  await pause();
  return listField?.matches('[aria-expanded="false"]');
}

/** Whether a drawn option is chosen already, so that a click could undo that. @param {string} ref */
function isChosen(ref) {
  const option = held(ref);
  if (!option.matches('[aria-selected="true"]') || !listField) return false;
  // Some lists mark so what is only highlighted. What is chosen shows in the field too.
  const lists = new Set(queryAll('[role="listbox"]', [option.ownerDocument]));
  const box = closestWhere(listField, (above) => textWithout(above, lists).trim() !== '');
  if (!box || !(isDrawnFor(listField, box) || option.closest('[aria-multiselectable="true"]'))) return false;
  const parts = [box, ...box.querySelectorAll('*')].filter((el) => !el.closest('[role="listbox"], [role="option"], select') && isVisible(el));
  const texts = parts.flatMap((el) => [...el.childNodes]).filter((node) => node.nodeType === Node.TEXT_NODE);
  return texts.some((node) => `, ${folded(node.nodeValue ?? '')}, `.includes(`, ${folded(firstLine(option))}, `));
}

function offeredOptions() {
  return drawnOptions(allRoots()).filter(isEnabled).slice(0, 100).map(firstLine);
}

/** Tells the page that the person changed a field. @param {Element} el */
function announce(el) {
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Sets a picker, such as a date. It returns the picker's type if that refuses the value, or 'undone' if the page does. @param {string} ref @param {string} value */
async function setPicker(ref, value) {
  const input = /** @type {HTMLInputElement} */ (held(ref));
  const trial = /** @type {HTMLInputElement} */ (input.cloneNode());
  trial.value = value;
  if (trial.value.toLowerCase() !== value.toLowerCase()) return input.type;
  input.focus();
  input.value = value;
  announce(input);
  return (await comesTrue(() => input.value === trial.value)) ? '' : 'undone';
}

/** The boxes of a code, one for each character, if a field is the first of them. @param {Element} el @param {number} count */
function boxesFrom(el, count) {
  const row = el.localName === 'input' ? closestWhere(el, (above) => above.querySelectorAll('input').length > 1) : null;
  const fields = [...(row?.querySelectorAll('input') ?? [])].filter(isVisible);
  const boxes = fields.slice(fields.findIndex((field) => field === el)).slice(0, count);
  return count > 1 && boxes.length === count && boxes.every((box) => box.value.length < 2 && (box.maxLength === 1 || box.offsetWidth <= 80)) ? boxes : [];
}

/** What has become of a text that a field does not hold as it was given; see fate in typing.go. @param {string} ref @param {string} text */
function fateOf(ref, text) {
  const el = held(ref);
  const boxes = boxesFrom(el, text.length);
  if (boxes.length) return boxes.map((box) => box.value).join('').toLowerCase() === text.toLowerCase() ? 'spread' : 'boxes';
  if (isSecret(el)) return '';
  const shown = editorText(el);
  if (meansTheSame(shown, text)) return 'formatted';
  const word = /[\p{L}\p{N}]+/u.exec(text)?.[0];
  const around = word && !shown.includes(word) && closestWhere(parentOf(el), (above) => textOf(above).trim() !== '');
  return around && around.localName !== 'body' && textOf(around).includes(word) ? 'moved' : '';
}

/** Scrolls to an element, or moves what scrolls in the middle of the window. It returns true if that is stuck. @param {string} ref @param {string} direction */
async function scrollPage(ref, direction) {
  const from = ref ? held(ref) : elementAt(innerWidth / 2, innerHeight / 2);
  if (!direction) return from?.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const page = document.scrollingElement ?? document.documentElement;
  /** @param {Element} el */
  const scrolls = (el) => el.scrollHeight > el.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(el).overflowY);
  const inDialog = closestWhere(from, (el) => el.matches(':modal, [role="dialog"], [aria-modal="true"]'));
  const box = (!ref && !inDialog && page.scrollHeight > page.clientHeight + 1 ? null : closestWhere(from, scrolls)) ?? page;
  const was = box.scrollTop;
  const step = box.clientHeight * 0.9;
  const top = { up: box.scrollTop - step, down: box.scrollTop + step, top: -box.scrollHeight, bottom: box.scrollHeight }[direction];
  box.scrollTo({ top, behavior: 'instant' });
  const stuck = box.scrollTop === was;
  // Pages hear of a scroll with the next frame.
  await Promise.race([new Promise(requestAnimationFrame), pause(100)]);
  return stuck;
}

/** Where an element lies in its top document, and how large that is. @param {string} ref */
function boxOf(ref) {
  const page = document.scrollingElement ?? document.documentElement;
  if (!ref) return { x: 0, y: 0, width: page.scrollWidth, height: page.scrollHeight };
  const el = held(ref);
  const was = el.getBoundingClientRect().top;
  el.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  // At the window's edge it could lie under a sticky bar.
  if (el.getBoundingClientRect().top !== was) el.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const box = onTop(viewportOf(el.ownerDocument), el.getBoundingClientRect());
  const inside = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
  return { x: box.x + scrollRoom(page).left, y: box.y + scrollY, width: box.width, height: box.height, inside };
}

sequels.locate = ({ refs, way, disabled }, { purpose }) => {
  if (!refs || disabled) return false;
  if (purpose === 'click' && way === 'mouse') return ['aim', refs[0], true];
  return purpose === 'type' && way === 'fill' && isField(held(refs[0])) && ['selectEditor', refs[0], false];
};

expose({ locate, chooseOptions, setPicker, listIsClosed, isChosen, offeredOptions, fateOf, scrollPage, boxOf });
