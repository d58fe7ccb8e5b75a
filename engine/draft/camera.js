// Photographs the page for Go: every element with what only the browser
// knows of it, sent as the difference from the last picture.

const camera = {
  /** @type {WeakMap<Element, number>} */
  ids: new WeakMap(),
  count: 0,
  /** Each element's record as Go has it. @type {Map<number, string>} */
  told: new Map(),
  /** @type {WeakSet<Root>} */
  observed: new WeakSet(),
  observer: new MutationObserver(() => {
    camera.dirty = true;
    camera.wake?.();
  }),
  dirty: true,
  /** @type {(() => void) | null} */
  wake: null,
  restUntil: 0,
};

/** @param {Element} el */
function cameraId(el) {
  let id = camera.ids.get(el);
  if (!id) camera.ids.set(el, (id = ++camera.count));
  return id;
}

/** What is known of an element apart from its children. @param {Element} el @param {boolean} tucked whether an ancestor is out of sight */
function portrait(el, tucked) {
  /** @type {Record<string, string>} */
  const attrs = {};
  for (const { name, value } of el.attributes) if (name !== 'd' && name !== 'value') attrs[name] = value.slice(0, 1000);
  if (!isDrawn(el)) return { tag: el.localName, attrs, tucked };
  const style = getComputedStyle(el);
  const box = el.getBoundingClientRect();
  const editor = (isField(el) || (/** @type {HTMLElement} */ (el).isContentEditable && !el.parentElement?.isContentEditable)) && isEditable(el);
  const clipped = box.width <= 2 && box.height <= 2 && style.overflow !== 'visible' && style.display !== 'contents';
  return {
    tag: el.localName,
    attrs,
    drawn: true,
    visible: isVisible(el),
    tucked: tucked || clipped || (box.right < -1000 && style.position === 'absolute'),
    enabled: isEnabled(el),
    pointer: style.cursor === 'pointer',
    fixed: style.position === 'fixed',
    typewritten: /^(pre|pre-wrap|break-spaces)$/.test(style.whiteSpace) && /mono|courier|consol|menlo/i.test(style.fontFamily) && !style.display.startsWith('inline'),
    editor,
    ...(editor && { width: box.width / innerWidth, bottom: box.bottom / innerHeight, filled: /\S/.test(editorText(el)) }),
  };
}

/**
 * Takes a picture once the page has changed, or after wait milliseconds.
 * @param {Record<string, Fallback[]>} selectors whose matches are wanted
 * @param {number} wait
 * @param {number} limit the most elements to take
 */
async function shoot(selectors, wait, limit) {
  if (!camera.dirty && wait) await Promise.race([pause(wait), new Promise((resolve) => (camera.wake = () => resolve(null)))]);
  if (wait) await pause(Math.max(0, camera.restUntil - performance.now()));
  camera.dirty = false;
  const started = performance.now();
  /** @type {Map<number, string>} */
  const records = new Map();
  /** @type {Root[]} */
  const roots = [document];
  /** @param {Node} parent @param {boolean} tucked @returns {({id: number} | {text: string})[]} */
  const children = (parent, tucked) =>
    [...parent.childNodes].flatMap(/** @returns {({id: number} | {text: string})[]} */ (node) => {
      if (node.nodeType === Node.TEXT_NODE) return /\S/.test(node.nodeValue ?? '') ? [{ text: node.nodeValue ?? '' }] : [];
      if (node.nodeType !== Node.ELEMENT_NODE || records.size > limit) return [];
      const el = /** @type {Element} */ (node);
      const id = cameraId(el);
      const own = portrait(el, tucked);
      const inner = innerRoot(el);
      if (inner) roots.push(inner);
      const opaque = skippedTags.has(el.localName) || el.localName === 'head' || isField(el);
      records.set(id, JSON.stringify({ id, ...own, inner: inner ? children(inner, own.tucked) : [], kids: opaque ? [] : children(el, own.tucked) }));
      return [{ id }];
    });
  const top = children(document, false);
  for (const root of roots) {
    if (!camera.observed.has(root)) camera.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    camera.observed.add(root);
  }
  const changed = [...records].filter(([id, record]) => camera.told.get(id) !== record).map(([, record]) => record);
  camera.told = records;
  const matches = Object.entries(selectors).map(([name, fallbacks]) => [name, fallbacks.map((fallback) => firstMatch([fallback], roots, undefined, () => true).elements.map(cameraId))]);
  // Filming takes a fixed share of the page's time.
  camera.restUntil = performance.now() + Math.min(500, Math.max(10, (performance.now() - started) * 2));
  return { document: documentToken, url: location.href, title: document.title, top, changed: `[${changed}]`, matches: Object.fromEntries(matches), crowded: records.size > limit };
}

/**
 * Writes a turn as a reply of nothing but one code block, and gives the code as it is laid out.
 * @param {number[]} ids of the turn, the block and the code
 */
function codeSample(ids) {
  const all = queryAll('*', allRoots());
  const [turn, block, code] = ids.map((id) => all.find((el) => camera.ids.get(el) === id));
  const body = block && parentOf(block);
  if (!turn || !body || !code) return null;
  /** @param {Node} node @param {Element} parent */
  const keeps = (node, parent) => encloses(block, parent) || (node.nodeType === Node.ELEMENT_NODE && encloses(/** @type {Element} */ (node), block));
  return { html: serialize(turn, new Map([[body, ' data-awa-body']]), keeps), shown: /** @type {HTMLElement} */ (code).innerText };
}

expose({ shoot, codeSample, heldByCamera: (/** @type {string} */ css) => queryAll(css, allRoots()).filter(isVisible).map(hold)[0] ?? '' });
