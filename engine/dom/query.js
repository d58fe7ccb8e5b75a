// Finding elements and reading them, across open shadow roots and
// same-origin frames. Elements of a frame belong to another realm, so these
// scripts tell nodes apart by type and name, never with instanceof.

/** @typedef {{css: string, text?: string, hidden?: boolean}} Fallback */
/** @typedef {Document | ShadowRoot} Root */
/** @typedef {{querySelectorAll(css: string): Iterable<Element>}} Scope a root, or part of one */

/** @type {Record<string, Function>} */
const exposed = {};

/** Makes functions callable from Go. @param {Record<string, Function>} functions */
function expose(functions) {
  Object.assign(exposed, functions);
}

/**
 * For an exposed function, the call that Go usually makes next, given the
 * first one's result and arguments. Its result travels along, which saves a
 * trip to the page. Go may not want it after all, or may call again, so it must
 * do no harm in either case.
 * @type {Record<string, (result: any, ...args: any[]) => [string, ...unknown[]] | false>}
 */
const sequels = {};

/** Runs an exposed function for Go, and then its sequel. @param {string} name @param {unknown[]} args */
async function runExposed(name, args) {
  const value = await exposed[name](...args);
  const call = sequels[name]?.(value, ...args);
  if (!call) return { value };
  try {
    return { value, sequel: { call, value: await exposed[call[0]](...call.slice(1)) } };
  } catch {
    return { value }; // it fails again if it is wanted
  }
}

const documentToken = Math.random().toString(36).slice(2, 8);
/** @type {WeakRef<Element>[]} */
const heldElements = [];
/** @type {WeakMap<Element, string>} */
const heldNames = new WeakMap();

/** Returns a name by which Go can refer to the element. @param {Element} el */
function hold(el) {
  let name = heldNames.get(el);
  if (!name) {
    name = `${documentToken}:${heldElements.push(new WeakRef(el)) - 1}`;
    heldNames.set(el, name);
  }
  return name;
}

/** Resolves a name from hold; Go sees a failure as ErrStale. @param {string} name */
function held(name) {
  const [token, index] = name.split(':');
  const el = token === documentToken ? heldElements[Number(index)]?.deref() : undefined;
  if (!el?.isConnected || !el.ownerDocument.defaultView) throw new Error('stale');
  return /** @type {HTMLElement} */ (el);
}

/** The shadow root or same-origin document that an element shows. @param {Element} el @returns {Root | null} */
function innerRoot(el) {
  if (el.localName !== 'iframe' && el.localName !== 'frame') return el.shadowRoot;
  const { contentDocument: inner, src } = /** @type {HTMLIFrameElement} */ (el);
  // Until its address has loaded, even a frame of another origin holds a blank page of this one.
  return inner?.URL === 'about:blank' && src.startsWith('http') && !inner.body?.hasChildNodes() ? null : inner;
}

/** The document and every root inside it. @returns {Root[]} */
function allRoots() {
  /** @type {Root[]} */
  const roots = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const inner = innerRoot(/** @type {Element} */ (node));
      if (inner) roots.push(inner);
    }
  }
  return roots;
}

/** The element that shows a root, if it is not the top document. @param {Node} root @returns {Element | null} */
function hostOf(root) {
  if (root === document) return null;
  if (root.nodeType === Node.DOCUMENT_NODE) return /** @type {Document} */ (root).defaultView?.frameElement ?? null;
  return /** @type {ShadowRoot} */ (root).host ?? null;
}

/** The parent element, across roots. @param {Node} node @returns {Element | null} */
function parentOf(node) {
  return node.parentElement ?? (node.parentNode && hostOf(node.parentNode));
}

/** The children as they are drawn: shadow content, slotted nodes, a frame's page. @param {Element} el @returns {Iterable<Node>} */
function drawnChildren(el) {
  if (el.localName === 'slot') {
    const slotted = /** @type {HTMLSlotElement} */ (el).assignedNodes({ flatten: true });
    if (slotted.length) return slotted;
  }
  const inner = innerRoot(el);
  const parent = inner?.nodeType === Node.DOCUMENT_NODE ? /** @type {Document} */ (inner).body : (inner ?? el);
  // Much quicker than a NodeList, which the browser would have to make and iterate.
  const children = [];
  for (let child = parent?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The nearest of el and its ancestors that passes. @param {Element | null} el @param {(el: Element) => boolean} test */
function closestWhere(el, test) {
  while (el && !test(el)) el = parentOf(el);
  return el;
}

/** Whether inner is outer or lies in it. @param {Element} outer @param {Element} inner */
function encloses(outer, inner) {
  return closestWhere(inner, (el) => el === outer) !== null;
}

/** Orders elements as the page does, an ancestor first. @param {Element} a @param {Element} b @returns {number} */
function pageOrder(a, b) {
  if (a === b) return 0;
  const rootA = a.getRootNode();
  const rootB = b.getRootNode();
  if (rootA === rootB) return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  const hostA = hostOf(rootA);
  if (hostA && !(encloses(hostA, b) && rootB !== hostA.getRootNode())) return pageOrder(hostA, b) || 1;
  const hostB = hostOf(rootB);
  return hostB ? pageOrder(a, hostB) || -1 : 0;
}

/** Those of the elements that lie in no other. @param {Element[]} elements */
function outermost(elements) {
  const all = new Set(elements);
  return elements.filter((el) => !closestWhere(parentOf(el), (above) => all.has(above)));
}

/** Whether the page lays the element out, however faint or small. @param {Element} el @returns {boolean} */
function isDrawn(el) {
  if (el.checkVisibility({ visibilityProperty: true })) {
    const frame = hostOf(el.ownerDocument);
    return !frame || isDrawn(frame);
  }
  const parent = parentOf(el);
  const style = getComputedStyle(el);
  return style.display === 'contents' && style.visibility === 'visible' && parent !== null && isDrawn(parent);
}

/** Whether a person could see the element, after scrolling. @param {Element} el @returns {boolean} */
function isVisible(el) {
  if (!isDrawn(el)) return false;
  const box = el.getBoundingClientRect();
  if (box.width <= 1 || box.height <= 1) {
    if (getComputedStyle(el).overflow !== 'visible') return false;
    return [...drawnChildren(el)].some((child) => child.nodeType === Node.ELEMENT_NODE && isVisible(/** @type {Element} */ (child)));
  }
  return el.checkVisibility({ opacityProperty: true }) && isInReach(el, box);
}

/** Whether an element's box is in the window, or can be scrolled there. @param {Element} el @param {DOMRect} box */
function isInReach(el, box) {
  const outside = box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  if (!outside) return true;
  // Pages park things beyond the edge to hide them. Scrolling reaches the rest.
  if (getComputedStyle(el).position === 'fixed') return false;
  let { right, bottom } = box;
  for (let above = parentOf(el); above && (right <= 0 || bottom <= 0); above = parentOf(above)) {
    const room = scrollRoom(above);
    right += room.left;
    bottom += room.up;
  }
  return right > 0 && bottom > 0;
}

/** How far an element's own content can still scroll left and up. @param {Element} el */
function scrollRoom(el) {
  const { body, scrollingElement } = el.ownerDocument;
  const whole = el === scrollingElement;
  const style = getComputedStyle(whole ? (body ?? el) : el);
  if (!whole && style.overflow === 'visible') return { left: 0, up: 0 };
  // What starts at the right or the bottom counts its scrolling down from zero.
  const fromRight = style.direction === 'rtl' || style.writingMode.endsWith('-rl') || style.flexDirection === 'row-reverse';
  return {
    left: el.scrollLeft + (fromRight ? el.scrollWidth - el.clientWidth : 0),
    up: el.scrollTop + (style.flexDirection === 'column-reverse' ? el.scrollHeight - el.clientHeight : 0),
  };
}

/** Whether the element takes input. @param {Element} el */
function isEnabled(el) {
  return !el.matches(':disabled, [disabled]:not([disabled="false"])') && !closestWhere(el, (above) => above.matches('[inert], [aria-disabled="true"]'));
}

/** All the text in an element, read without layout. @param {Element} el */
function textOf(el) {
  return textWithout(el, null);
}

/** An element's text, less that of some parts. @param {Element} el @param {Set<Node> | null} parts @returns {string} */
function textWithout(el, parts) {
  if (parts?.has(el)) return '';
  let text = '';
  for (const child of drawnChildren(el)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    else if (child.nodeType === Node.ELEMENT_NODE && child.nodeName !== 'STYLE' && child.nodeName !== 'SCRIPT') text += textWithout(/** @type {Element} */ (child), parts);
  }
  return text;
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/\s+/g, ' ').trim();
}

/** @type {Map<string, RegExp>} */
const patterns = new Map();

/** Compiles a recipe's pattern, in which a leading (?i) ignores case. @param {string} source */
function pattern(source) {
  let compiled = patterns.get(source);
  if (!compiled) {
    const fold = source.startsWith('(?i)');
    compiled = new RegExp(fold ? source.slice(4) : source, (fold ? 'i' : '') + (source.includes('\\p{') ? 'u' : ''));
    patterns.set(source, compiled);
  }
  return compiled;
}

/** Every match of a CSS selector, in page order. @param {string} css @param {Scope[]} roots @returns {Element[]} */
function queryAll(css, roots) {
  const found = roots.map((root) => [...root.querySelectorAll(css)]).filter((list) => list.length);
  return found.length > 1 ? found.flat().sort(pageOrder) : (found[0] ?? []);
}

/**
 * The document without some large parts, so that a search does not pay for them.
 * @param {Set<Element>} parts @returns {Scope}
 */
function documentWithout(parts) {
  /** @type {Set<Element>} */
  const around = new Set();
  for (const part of parts) for (let el = part.parentElement; el && !around.has(el); el = el.parentElement) around.add(el);
  /** @param {Element} el @param {string} css @returns {Element[]} */
  const search = (el, css) => {
    if (parts.has(el)) return [];
    const inside = around.has(el) ? [...el.children].flatMap((child) => search(child, css)) : [...el.querySelectorAll(css)];
    return el.matches(css) ? [el, ...inside] : inside;
  };
  return { querySelectorAll: (css) => search(document.documentElement, css) };
}

/**
 * The matches of the first fallback that has any, and its index.
 * @param {Fallback[]} fallbacks
 * @param {Scope[]} roots
 * @param {(el: Element) => boolean} [within] where to look
 * @param {(el: Element) => boolean} [shows] what counts as visible
 * @param {(el: Element) => string} [read] what a text filter is tried on
 */
function firstMatch(fallbacks, roots, within = () => true, shows = isVisible, read = textOf) {
  for (const [index, { css, text, hidden }] of fallbacks.entries()) {
    const elements = queryAll(css, roots).filter(
      (el) => within(el) && (!text || pattern(text).test(oneLine(read(el)))) && (hidden || el.matches('input[type="file"]') || shows(el)),
    );
    if (elements.length) return { elements, index };
  }
  return { elements: [], index: -1 };
}

/** Names an element for a message. @param {Element} el */
function describe(el) {
  const role = el.getAttribute('role');
  const id = el.getAttribute('id');
  const mark = id ? `#${id}` : role ? `[role="${role}"]` : el.classList.length ? `.${el.classList[0]}` : '';
  const words = oneLine(el.getAttribute('aria-label') ?? /** @type {HTMLElement} */ (el).innerText ?? '').slice(0, 80);
  return el.localName + mark + (words ? ` "${words}"` : '');
}

expose({ runExposed, held });
