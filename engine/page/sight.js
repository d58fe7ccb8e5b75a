// What a person can see of a page. Text that only a program would read is how
// a page talks to an agent behind the person's back, so it is left out.

/**
 * @typedef {object} Sight
 * @property {Element} el
 * @property {Sight | null} above
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {boolean} faint wholly transparent
 * @property {Element | null} parked what clips it away, or keeps it off the page
 * @property {boolean} [legible]
 * @property {string} [backdrop]
 */

const opaqueTags = new Set('select textarea video audio canvas object noscript title desc'.split(' '));
const noColour = 'rgba(0, 0, 0, 0)';

/** How an element shows, or null if it is not laid out. @param {Element} el @param {Sight | null} above @returns {Sight | null} */
function sightOf(el, above) {
  const style = getComputedStyle(el);
  const display = style.display;
  if (display === 'none' || (display !== 'contents' && !el.checkVisibility())) return null;
  const position = style.position;
  let parked = above?.parked ?? null;
  const anchor = parked && position === 'absolute' ? /** @type {HTMLElement} */ (el).offsetParent : null;
  if (parked && (position === 'fixed' || (anchor && !encloses(parked, anchor)))) parked = null;
  const faint = above?.faint || (Number(style.opacity) < 0.02 && !fadesIn(el, style));
  const boxed = display !== 'contents' && (display !== 'inline' || position !== 'static' || el.localName === 'iframe');
  if (!parked && boxed && isParked(el, style, position)) parked = el;
  return { el, above, style, display, faint, parked };
}

/** sightOf for an element that no walk has reached. @param {Element} el @returns {Sight | null} */
function sightAt(el) {
  const parent = el.assignedSlot ?? parentOf(el);
  const above = parent && sightAt(parent);
  return parent && !above ? null : sightOf(el, above);
}

/** Whether a transparent element is on its way in, or waits to be scrolled to. @param {Element} el @param {CSSStyleDeclaration} style */
function fadesIn(el, style) {
  if (el.getAnimations().length) return style.pointerEvents !== 'none';
  return parseFloat(style.transitionDuration) > 0 && style.position !== 'absolute' && el.getBoundingClientRect().top >= innerHeight;
}

/** @param {Element} el @param {CSSStyleDeclaration} style @param {string} position */
function isParked(el, style, position) {
  if (el.localName === 'body' || el.localName === 'html') return false;
  const box = el.getBoundingClientRect();
  if (box.width <= 1 || box.height <= 1) {
    if (style.overflow !== 'visible' || (!box.width && style.transform !== 'none')) return true;
  }
  if (position === 'absolute' || position === 'fixed') {
    if (/^rect\(([01]px,? ?){4}\)/.test(style.getPropertyValue('clip')) || /^(inset\((50|100)%\)|circle\(0)/.test(style.clipPath)) return true;
    if (box.left > 5000 && /** @type {HTMLElement} */ (el).offsetParent?.localName === 'body') return true;
  }
  const beyond = position === 'fixed' && (box.left >= innerWidth || box.top >= innerHeight || box.right <= 0);
  if (!beyond && box.right >= 0 && box.bottom >= 0) return false;
  // A box without a size may only anchor what is in it.
  return !isInReach(el, box) && (box.height > 1 || !isVisible(el));
}

/** Whether an element is where a person could point at it. @param {Sight | null} sight */
function isPresent(sight) {
  return sight !== null && !sight.parked && sight.style.visibility === 'visible';
}

/** Whether the text directly in an element can be read. @param {Sight} sight */
function isLegible(sight) {
  const { style, el } = sight;
  return (sight.legible ??=
    !sight.faint &&
    isPresent(sight) &&
    !opaqueTags.has(el.localName) &&
    !(el.localName === 'details' && !el.hasAttribute('open')) &&
    (sight.display === 'inline' || style.contentVisibility !== 'hidden') &&
    !(parseFloat(style.textIndent) < -500) &&
    parseFloat(style.fontSize) >= 2 &&
    !blendsIn(sight));
}

/** The colour behind an element, as far as its ancestors tell. @param {Sight | null} sight @returns {string} */
function backdropOf(sight) {
  if (!sight) return 'rgb(255, 255, 255)';
  if (!sight.backdrop) {
    const own = sight.style.backgroundColor;
    sight.backdrop = own === noColour ? backdropOf(sight.above) : own;
  }
  return sight.backdrop;
}

/** Whether text has no colour, or certainly has that of its background. @param {Sight} sight */
function blendsIn(sight) {
  const colour = sight.style.color;
  const clear = colour.startsWith('rgba') && colour.endsWith(', 0)');
  if (!clear && colour !== backdropOf(sight)) return false;
  if (sight.style.textShadow !== 'none' || sight.el.namespaceURI?.endsWith('svg')) return false;
  for (let at = /** @type {Sight | null} */ (sight); at; at = at.above) {
    const { style } = at;
    if (clear && style.backgroundClip.includes('text')) return false;
    if (clear) continue;
    if (style.backgroundImage !== 'none') return false;
    if (style.backgroundColor !== noColour) return true;
    // It may lie over a picture, or on a dark canvas.
    if (style.position !== 'static' || at.display === 'grid' || style.colorScheme.includes('dark')) return false;
  }
  return clear || window === window.top;
}

/** Whether an element's content starts on a line of its own. @param {Sight} sight */
function breaksLine({ display }) {
  return !display.startsWith('inline') && display !== 'contents' && !display.startsWith('ruby') && display !== 'math';
}

/** Whether an element keeps the line breaks of its text. @param {Sight} sight */
function keepsLines({ style }) {
  return style.getPropertyValue('white-space-collapse') !== 'collapse';
}

/** What can stand between two pieces of text, narrowest first. */
const gaps = ['', ' ', '\t', '\n', '\n\n'];

/**
 * The text that a person can read in an element, laid out in lines.
 * @param {Sight} root
 * @param {number} [budget] reading stops once there is this much
 */
function legibleText(root, budget = Infinity) {
  let text = '';
  let gap = '';
  /** @param {string} wider */
  const widen = (wider) => {
    if (gaps.indexOf(wider) > gaps.indexOf(gap)) gap = wider;
  };
  let lineStart = true;
  /** @param {string} words */
  const write = (words) => {
    if (!words) return;
    if (text && !(lineStart && gap === ' ')) text += lineStart && gap[0] === '\n' ? gap.slice(1) : gap;
    text += words;
    lineStart = words.endsWith('\n');
    gap = '';
  };
  /** @param {Sight} sight */
  const walk = (sight) => {
    const tag = sight.el.localName;
    if (tag === 'br') return isPresent(sight) && text ? write('\n') : undefined;
    const cell = sight.display === 'table-cell';
    const edge = cell ? '' : !breaksLine(sight) ? '' : /^(p|h[1-6]|pre)$/.test(tag) ? '\n\n' : '\n';
    // An empty cell keeps its column.
    if (cell && sight.el.previousElementSibling) {
      if (gap !== ' ' && gap !== '') text += gap === '\t' || !text ? gap : '\n';
      gap = '\t';
    }
    widen(edge);
    for (const child of drawnChildren(sight.el)) {
      if (text.length >= budget) return;
      if (child.nodeType === Node.ELEMENT_NODE) {
        const inner = sightOf(/** @type {Element} */ (child), sight);
        if (inner) walk(inner);
      } else if (child.nodeType === Node.TEXT_NODE && isLegible(sight)) {
        let words = child.nodeValue ?? '';
        if (/[\t\r\n]| {2}/.test(words)) {
          if (keepsLines(sight)) {
            write(words);
            continue;
          }
          words = words.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, ' ');
        }
        const [leads, trails] = [words.startsWith(' '), words.endsWith(' ')];
        if (leads) widen(' ');
        write(words.slice(leads ? 1 : 0, trails ? -1 : undefined));
        if (trails) widen(' ');
      }
    }
    widen(edge);
  };
  walk(root);
  return text;
}

const passwordMask = '********';
/** Fields once seen as passwords: a "show password" button changes their type. @type {WeakSet<Element>} */
const secretFields = new WeakSet();

/** Whether an element holds a password. @param {Element} el */
function isSecret(el) {
  if (el.localName !== 'input' && el.localName !== 'textarea') return false;
  const masked = getComputedStyle(el).getPropertyValue('-webkit-text-security');
  const named = /passw(or)?d/i.test(`${el.getAttribute('autocomplete')} ${el.getAttribute('name')} ${el.id}`) && el.matches('input:not([type]), [type="text" i], [type="hidden" i]');
  if (el.matches('[type="password" i]') || (masked !== '' && masked !== 'none') || named) secretFields.add(el);
  return secretFields.has(el);
}
