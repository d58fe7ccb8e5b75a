// The outline of a page, and the references that it hands out.

/**
 * A page may keep an element and give it another row's meaning, as sorted and
 * virtual lists do, so a reference also remembers the row that it stood in.
 * @typedef {object} Reference
 * @property {number} number
 * @property {string} name from hold
 * @property {string | null} href
 * @property {Element} row
 * @property {Map<Element, string | null>} rows the text of each row, at the time
 */

/** @type {Map<number, Reference>} */
const references = new Map();
/** @type {WeakMap<Element, Reference>} */
const latestReferences = new WeakMap();

/** The element behind a reference: undefined if the number is not this page's, null if it is stale. @param {number} number */
function referenced(number) {
  const reference = references.get(number);
  if (!reference) return undefined;
  let el;
  try {
    el = held(reference.name);
  } catch {
    return null;
  }
  const { row, rows } = reference;
  const was = rows.get(row);
  const now = row.textContent;
  if (el.getAttribute('href') !== reference.href || !encloses(row, el)) return null;
  if (now === was) return el;
  let [kept, changed] = [0, 0];
  const letters = (/** @type {string | null | undefined} */ text) => text?.replace(/\P{L}+/gu, '');
  const own = letters(now);
  // Prices and clocks change in every row, while each keeps the words that tell it apart.
  let ticking = own === letters(was);
  for (const other of new Set([...rows.keys(), ...(row.parentElement?.children ?? [])])) {
    if (other === row || other.localName !== row.localName) continue;
    const otherNow = other.isConnected ? other.textContent : null;
    if (otherNow !== rows.get(other) && (otherNow === was || rows.get(other) === now)) return null;
    if (!rows.has(other) || other.parentElement !== row.parentElement) continue;
    if (otherNow === rows.get(other)) kept++;
    else changed++;
    ticking &&= letters(otherNow) === letters(rows.get(other)) && letters(otherNow) !== own;
  }
  // A list that is paged or scrolled far fills all its rows anew.
  return !kept && changed >= 2 && !ticking ? null : el;
}

/** Whether the page has made something clickable without giving it a role. @param {Sight} sight */
function looksClickable({ el, style, above }) {
  if (el.localName === 'label' && /** @type {HTMLLabelElement} */ (el).control) return false;
  // A block of code takes the focus only to be scrolled.
  const focusable = Number(el.getAttribute('tabindex') ?? -1) >= 0 && el.localName !== 'pre';
  if (!focusable && !el.hasAttribute('onclick') && !(style.cursor === 'pointer' && above?.style.cursor !== 'pointer')) return false;
  // A component that wraps a native control is listed as that.
  return ![...(el.shadowRoot?.children ?? [])].some((part) => part.matches('button, a[href]'));
}

/** Whether a transparent control is out of use, as in a closed menu, rather than laid over its drawing. @param {Sight} sight */
function isShelved({ el, style, faint }) {
  return faint && (style.pointerEvents === 'none' || (el.getAttribute('aria-hidden') === 'true' && el.getAttribute('tabindex') === '-1'));
}

/** Whether an element is one of those links that show only while they have the focus. @param {Element} el */
function isSkipLink(el) {
  return el.localName === 'a' && /^#./.test(el.getAttribute('href') ?? '') && oneLine(textOf(el)).length <= 40;
}

/**
 * Outlines what the page shows. A frame that this script cannot enter is
 * returned with the place in the text where its own outline belongs.
 * @param {{root?: string, interactive: boolean, urls: boolean, next: number, depth: number, budget: number}} options
 */
function snapshot({ root, interactive, urls, next, depth, budget }) {
  let text = '';
  let run = '';
  /** Whether the layout leaves a gap before the next words of the run. */
  let parted = false;
  /** Lines above the current place; a group is written only once something is in it. @type {string[]} */
  const path = [];
  let written = 0;
  /** @type {{at: number, depth: number, ref: string}[]} */
  const frames = [];
  /** @type {Map<Element, string | null>} */
  const rows = new Map();
  const labelsOf = labelFinder();
  const full = () => budget > 0 && text.length >= budget;

  const writePath = () => {
    for (; written < path.length; written++) text += `${'  '.repeat(Math.min(depth + written, 20))}${path[written]}\n`;
  };
  /** @param {string} line */
  const open = (line) => {
    flush();
    path.push(line);
  };
  const close = () => {
    const words = run.trim();
    if (words && written < path.length && !path[path.length - 1].includes(' ')) {
      path[path.length - 1] += ` ${quoted(words)}`;
      run = '';
      writePath();
    }
    flush();
    path.pop();
    written = Math.min(written, path.length);
  };
  const flush = () => {
    const words = run.trim();
    run = '';
    if (!words) return;
    path.push(`text ${quoted(words)}`);
    writePath();
    written = path.length - 1;
    path.pop();
  };

  /** @param {Element} el */
  const refer = (el) => {
    const row = el.parentElement?.closest('li, tr, article, [role="row"], [role="listitem"]') ?? parentOf(el) ?? el;
    if (!rows.has(row)) rows.set(row, row.textContent);
    const href = el.getAttribute('href');
    let reference = latestReferences.get(el);
    if (!reference || reference.href !== href || reference.row !== row || reference.rows.get(row) !== rows.get(row)) {
      while (references.has(next)) next++;
      reference = { number: next++, name: hold(el), href, row, rows };
      references.set(reference.number, reference);
      latestReferences.set(el, reference);
    }
    return `@e${reference.number}`;
  };

  /** @param {Element} el @param {string} role @param {string} name @param {Sight | null} sight @param {boolean} control */
  const line = (el, role, name, sight, control) => {
    let words = name ? `${role} ${quoted(interactive ? clipped(name, 100) : name)}` : role;
    const states = el.hasAttributes() || role === 'heading' || control ? statesOf(el, role) : [];
    if (states.length) words += ` [${states.join(' ')}]`;
    if (control) words += ` ${refer(el)}`;
    // An icon font's class is all that tells one nameless button from another.
    const icon = control && !name && /\b(?:fa|bi|mdi|icon|glyphicon|lucide)-(?!solid|regular|fw|lg)([\w-]{1,24})/.exec(`${el.getAttribute('class')} ${el.firstElementChild?.getAttribute('class')}`);
    if (icon) words += ` icon=${icon[1]}`;
    const value = role === 'link' ? '' : shownValue(el, role, sight);
    if (value) words += ` value=${quoted(clipped(value, interactive ? 100 : 1000))}`;
    const address = role === 'frame' ? /** @type {HTMLIFrameElement} */ (el).src : urls && role === 'link' ? /** @type {HTMLAnchorElement} */ (el).href : '';
    if (typeof address === 'string' && address) words += ` url=${quoted(clipped(address, address.startsWith('data:') ? 30 : 500))}`;
    return words;
  };

  /** Lists a control that has no place of its own on the screen. @param {Element} el */
  const listUnseen = (el) => {
    const role = roleOf(el);
    open(line(el, role, nameOf(el, role, null, labelsOf), null, true));
    writePath();
    close();
  };

  /** @param {Sight} sight @param {boolean} mute whether a name has already given this text @param {boolean} inControl */
  const walk = (sight, mute, inControl) => {
    const { el } = sight;
    const tag = el.localName;
    const block = breaksLine(sight);
    if (block) flush();
    const apart = !block && !interactive && standsApart(sight);
    if (tag === 'br') run += '\n';
    parted ||= apart;
    let role = roleOf(el);
    let control = controlRoles.has(role);
    if (!control && !inControl && tag !== 'body' && role !== 'frame' && looksClickable(sight)) [role, control] = [role || 'clickable', true];
    const label = tag === 'label' ? /** @type {HTMLLabelElement} */ (el).control : null;
    const drawnElsewhere = (role === 'textbox' || role === 'combobox') && drawnFor(sight) !== null;
    const present = (role !== '' || label !== null) && (isPresent(sight) || drawnElsewhere || (sight.parked === el && isSkipLink(el)));
    if (label && present) {
      const field = sightAt(label);
      const shown = field !== null && isPresent(field) && !isShelved(field);
      const worked = !shown && label.matches('[type="checkbox"], [type="radio"], [type="file"]');
      if (worked && labelsOf(label)[0] === el && !isShelved(sight)) listUnseen(label);
      mute ||= (shown || worked) && !label.hasAttribute('aria-label');
    }

    const landmark = /^(frame|heading|dialog|alertdialog)$/.test(role);
    let listed = present && role !== '' && (control ? drawnElsewhere || !isShelved(sight) : !sight.faint && (landmark || (!interactive && !mute)));
    if (listed) {
      let name = nameOf(el, role, sight, labelsOf);
      // A large clickable area is a group, and its text is its content.
      const area = role === 'clickable' && name.length > 100 && !interactive;
      if (area) name = '';
      if (role === 'img' && !name && !control) listed = false;
      else open(line(el, role, name, sight, control));
      if (listed && (control || landmark || /^(img|cell|gridcell|progressbar|meter)$/.test(role)) && !(role.endsWith('cell') && !control && el.hasChildNodes())) writePath();
      mute ||= role === 'heading' || (role === 'clickable' && !area && !el.matches('[aria-label], [aria-labelledby]')) || (controlRoles.has(role) && role !== 'listbox');
    }

    if (tag === 'select') {
      for (const option of listed ? /** @type {HTMLSelectElement} */ (el).options : []) if (!option.hidden && option.style.display !== 'none' && !full()) listUnseen(option);
    } else if (role === 'frame' && !innerRoot(el)) {
      if (listed) frames.push({ at: text.length, depth: depth + path.length, ref: hold(el) });
    } else {
      const map = listed && tag === 'img' ? /** @type {HTMLImageElement} */ (el).useMap.slice(1) : '';
      if (map) for (const area of el.ownerDocument.querySelectorAll(`map[name="${CSS.escape(map)}"] area[href]`)) listUnseen(area);
      for (const child of drawnChildren(el)) {
        if (full()) return;
        if (child.nodeType === Node.ELEMENT_NODE) {
          const inner = sightOf(/** @type {Element} */ (child), sight);
          if (inner && !inner.el.hasAttribute('inert')) walk(inner, mute, inControl || controlRoles.has(role));
        } else if (child.nodeType === Node.TEXT_NODE && !mute && !interactive) {
          const raw = child.nodeValue ?? '';
          if (!run && !raw.trim()) continue;
          if (!isLegible(sight)) continue;
          if (parted && /^\S/.test(raw) && !run.endsWith(' ')) run += ' ';
          parted = false;
          run += /[\n\t]| {2}/.test(raw) && !keepsLines(sight) ? raw.replace(/\s+/g, ' ') : raw;
        }
      }
    }
    if (full()) return;
    parted ||= apart;
    if (listed) close();
    else if (block && !(path.length > written && !el.nextElementSibling && !el.nextSibling?.nodeValue?.trim() && sight.above && roleOf(sight.above.el))) flush();
  };

  // Nothing behind a modal dialog takes input.
  const modals = document.querySelectorAll('dialog:modal');
  const top = root ? held(root) : modals.length === 1 ? modals[0] : (document.body ?? document.documentElement);
  const sight = top && sightAt(top);
  if (sight) walk(sight, false, false);
  const more = full();
  if (!more) flush();
  /** @type {{text: string, depth?: number, frame?: string}[]} */
  const parts = frames.map(({ at, depth, ref }, i) => ({ text: text.slice(frames[i - 1]?.at ?? 0, at), depth, frame: ref }));
  parts.push({ text: text.slice(frames.at(-1)?.at ?? 0) });
  return { parts, next, more, place: whereabouts() };
}

/** Quotes a page's words, so that they cannot pass for a line of the outline. @param {string} words */
function quoted(words) {
  return JSON.stringify(words.toWellFormed());
}

expose({ snapshot });
