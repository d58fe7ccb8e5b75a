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
 * @property {number[]} [backdrop]
 * @property {{left: number, up: number}} [room]
 */

const opaqueTags = new Set('select textarea video audio canvas object progress meter noscript title desc'.split(' '));

/** How an element shows, or null if it is not laid out. @param {Element} el @param {Sight | null} above @returns {Sight | null} */
function sightOf(el, above) {
  const style = getComputedStyle(el);
  const display = style.display;
  if (display === 'none' || (display === 'contents' ? above && isFolded(above) : !el.checkVisibility())) return null;
  const position = style.position;
  let parked = above?.parked ?? null;
  if (parked && (position === 'absolute' || position === 'fixed')) {
    const anchor = /** @type {HTMLElement} */ (el).offsetParent;
    if (anchor ? !encloses(parked, anchor) : position === 'fixed') parked = null;
  }
  // A popover is drawn apart from its ancestors.
  const faint = (above?.faint && !el.matches(':popover-open, :modal')) || (Number(style.opacity) < 0.02 && !fadesIn(el, style));
  const boxed = display !== 'contents' && (display !== 'inline' || position !== 'static' || el.localName === 'iframe');
  if (!parked && boxed && isParked(/** @type {HTMLElement} */ (el), style, position, above)) parked = el;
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
  const poised = parseFloat(style.transitionDuration) > 0 || style.transform !== 'none';
  return poised && style.position !== 'absolute' && el.getBoundingClientRect().top >= innerHeight;
}

/** @param {HTMLElement} el @param {CSSStyleDeclaration} style @param {string} position @param {Sight | null} above */
function isParked(el, style, position, above) {
  if (el.localName === 'body' || el.localName === 'html') return false;
  const box = el.getBoundingClientRect();
  // A box that is folded shut keeps its borders.
  if (box.width <= 1 || box.height <= 2) {
    if (style.contentVisibility === 'auto') return false; // it gets its size when it is scrolled to
    const scaledAway = el.offsetWidth > box.width * 10 || el.offsetHeight > box.height * 10;
    if (scaledAway || style.overflow !== 'visible') return true;
  }
  if (position === 'absolute' || position === 'fixed') {
    if (/^rect\(([01]px,? ?){4}\)/.test(style.getPropertyValue('clip')) || /^(inset\((50|100)%\)|circle\(0)/.test(style.clipPath)) return true;
    if (box.left > 5000 && el.offsetParent?.localName === 'body') return true;
  }
  // Inside a transformed element, even a fixed one scrolls.
  const pinned = position === 'fixed' && !el.offsetParent;
  const beyond = pinned && (box.left >= innerWidth || box.top >= innerHeight);
  if (!beyond && box.right > 0 && box.bottom > 0) return false;
  const { left, up } = pinned ? { left: 0, up: 0 } : roomAround(el, above);
  /** @param {number} width @param {number} height */
  const reachable = (width, height) => box.left + left + Math.max(width, 1) > 0 && box.top + up + Math.max(height, 1) > 0;
  if (!beyond && reachable(box.width, box.height)) return false;
  // A carousel's track lies beyond the edge while its slides show. These sizes are rounded.
  if (!beyond && style.overflow === 'visible' && reachable(el.scrollWidth - 1, el.scrollHeight - 1)) return false;
  // A box without a size may only anchor what is in it.
  return box.height > 1 || !isVisible(el);
}

/** How far all that holds an element can still scroll left and up. @param {Element} el @param {Sight | null} above @returns {{left: number, up: number}} */
function roomAround(el, above) {
  if (above?.room) return above.room;
  const doc = el.ownerDocument;
  const whole = !above || above.el.ownerDocument !== doc || above.el === doc.scrollingElement || above.el === doc.documentElement;
  const own = scrollRoom(whole ? (doc.scrollingElement ?? doc.documentElement) : above.el);
  const outer = whole ? { left: 0, up: 0 } : roomAround(above.el, above.above);
  const room = { left: own.left + outer.left, up: own.up + outer.up };
  if (above) above.room = room;
  return room;
}

/** Whether an element draws none of its content, or only its summary. @param {Sight} sight */
function isFolded({ el, style, display }) {
  return (el.localName === 'details' && !el.hasAttribute('open')) || (display !== 'inline' && style.contentVisibility === 'hidden');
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
    !isFolded(sight) &&
    !isIndentedAway(sight) &&
    parseFloat(style.fontSize) >= 2 &&
    !blendsIn(sight));
}

/** @param {Sight} sight */
function isIndentedAway({ style }) {
  const indent = style.textIndent;
  return indent !== '0px' && (parseFloat(indent) < -500 || (indent === '100%' && style.overflow !== 'visible'));
}

/** @type {Map<string, number[]>} */
const colours = new Map();

/** Red, green, blue and alpha from 0 to 255, of a computed colour in any notation. @param {string} colour */
function channelsOf(colour) {
  let channels = colours.get(colour);
  if (channels) return channels;
  if (colour.startsWith('rgb')) {
    const [red, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
    channels = [red, green, blue, alpha * 255];
  } else {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    channels = [...pen.getImageData(0, 0, 1, 1).data];
  }
  colours.set(colour, channels);
  return channels;
}

/** The colour behind an element, as far as its ancestors tell. @param {Sight | null} sight @returns {number[]} */
function backdropOf(sight) {
  if (!sight) return [255, 255, 255, 255];
  if (!sight.backdrop) {
    const own = channelsOf(sight.style.backgroundColor);
    sight.backdrop = own[3] ? own : backdropOf(sight.above);
  }
  return sight.backdrop;
}

/** The difference in a colour's channel that no eye makes out. */
const unnoticed = 4;

/** Whether text has no colour, or certainly has that of its background. @param {Sight} sight */
function blendsIn(sight) {
  const ink = channelsOf(sight.style.webkitTextFillColor);
  const clear = ink[3] <= unnoticed;
  const backdrop = backdropOf(sight);
  if (!clear && (backdrop[3] < 255 || Math.max(Math.abs(ink[0] - backdrop[0]), Math.abs(ink[1] - backdrop[1]), Math.abs(ink[2] - backdrop[2])) > unnoticed)) return false;
  if (sight.style.textShadow !== 'none' || sight.style.webkitTextStrokeWidth !== '0px' || sight.el.namespaceURI?.endsWith('svg')) return false;
  for (let at = /** @type {Sight | null} */ (sight); at; at = at.above) {
    const { style } = at;
    if (clear && style.backgroundClip.includes('text')) return false;
    if (clear) continue;
    // A walk enters a frame below its body, which may have a colour.
    if (style.backgroundImage !== 'none' || at.el.ownerDocument !== sight.el.ownerDocument) return false;
    if (channelsOf(style.backgroundColor)[3]) return true;
    // It may lie over a picture, or on a dark canvas.
    if (style.position !== 'static' || at.display === 'grid' || style.colorScheme.includes('dark')) return false;
  }
  return clear || (window === window.top && !document.head?.querySelector('meta[name="color-scheme"][content*="dark"]'));
}

/** Whether an element's content starts on a line of its own. @param {Sight} sight */
function breaksLine({ display }) {
  return !display.startsWith('inline') && display !== 'contents' && !display.startsWith('ruby') && !display.endsWith('math');
}

/** Whether an element in a line, such as a badge or part of a formula, is set off without any white space. @param {Sight} sight */
function standsApart({ display, style }) {
  return display !== 'inline' && (display === 'block math' || (display.startsWith('inline-') && isSetOff(style)));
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
 * @param {{at: number, frame: Element}[]} [frames] gains the frames that this script cannot enter, and their places in the text
 */
function legibleText(root, budget = Infinity, frames) {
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
    if (frames && (tag === 'iframe' || tag === 'frame') && !innerRoot(sight.el)) {
      if (isPresent(sight) && !sight.faint) frames.push({ at: text.length, frame: sight.el });
      return widen('\n');
    }
    const cell = sight.display === 'table-cell';
    const edge = cell ? '' : !breaksLine(sight) ? (standsApart(sight) ? ' ' : '') : /^(p|h[1-6]|pre)$/.test(tag) ? '\n\n' : '\n';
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
