// Finding what a verb is aimed at, and bringing it into view.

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
  if (sight?.parked === el && isSkipLink(el)) return el;
  const drawn = sight && drawnFor(sight);
  if (drawn) return purpose === 'type' || purpose === 'focus' ? el : drawn;
  return [...(/** @type {HTMLInputElement} */ (el).labels ?? [])].find((label) => isPresent(sightAt(label))) ?? null;
}

/** The box that is drawn for a field which a code editor or a list keeps out of sight. @param {Sight} sight */
function drawnFor({ el, parked }) {
  // Editors turn off the spelling check, which a trap for robots does not.
  if (!(parked === el && el.matches('input[role="combobox"]')) && !(el.matches('[spellcheck="false"]') && isProxy(el))) return null;
  return [el.parentElement, el.parentElement?.parentElement].find((box) => box && isPresent(sightAt(box)) && isVisible(box)) ?? null;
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
  if (purpose === 'select') return { el: standIn(el, purpose) ?? el, way: watchList(el, control) ? 'open' : 'mouse' };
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
  if (purpose === 'type') watchField(/** @type {HTMLElement} */ (el));
  return { count, refs: [hold(el)], way, what: describe(el), disabled: !isEnabled(shown[0]) || !isEnabled(el) || (way === 'value' && !isEditable(el)) };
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

expose({ locate, scrollPage, boxOf });
