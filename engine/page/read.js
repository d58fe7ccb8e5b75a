// Reading a page, and waiting until it is worth reading.

/** Where the page is, and how far it has loaded. */
function whereabouts() {
  const entry = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType('navigation')[0]);
  return { url: location.href, title: clipped(document.title, 300), state: document.readyState, status: entry?.responseStatus ?? 0, type: document.contentType, document: documentToken };
}

/** Resolves when the page next changes, or after ms. @param {number} ms @returns {Promise<boolean>} whether it changed */
function nextChange(ms) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => end(true));
    const timer = setTimeout(() => end(false), ms);
    /** @param {boolean} changed */
    const end = (changed) => {
      observer.disconnect();
      clearTimeout(timer);
      resolve(changed);
    };
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  });
}

/** Waits up to ms for the document to be parsed ('interactive') or loaded ('complete'). @param {string} state @param {number} ms */
async function reached(state, ms) {
  if (document.readyState === 'complete' || document.readyState === state) return;
  // A load that is stopped fires no event.
  const poll = setInterval(() => document.readyState === 'complete' && end(), 50);
  let end = () => {};
  await new Promise((resolve) => {
    end = () => resolve(null);
    setTimeout(end, ms);
    addEventListener(state === 'complete' ? 'load' : 'DOMContentLoaded', end, { once: true });
  });
  clearInterval(poll);
}

/** Waits for a new document, for each stage up to its milliseconds. @param {{parse: number, load: number, draw: number, total: number}} ms */
async function arrived({ parse, load, draw, total }) {
  const deadline = performance.now() + total;
  await reached('interactive', parse);
  if (document.readyState === 'loading') return whereabouts();
  await reached('complete', Math.min(load, deadline - performance.now()));
  return draw > 0 ? drawn(0, Math.min(draw, deadline - performance.now())) : whereabouts();
}

/** Lets what an input has queued run, such as the sending of a form. */
async function afterInput() {
  await pause();
  return whereabouts();
}

/** Whether the page shows a placeholder for content that is still to come. @param {boolean} thorough look in a page that already has text, too */
function looksUnfinished(thorough) {
  const sight = document.body && document.scripts.length ? sightAt(document.body) : null;
  if (!sight) return false;
  const text = legibleText(sight, thorough ? 5000 : 300);
  if (text.length >= 300 && !thorough) return false;
  if (/^\W*(loading|please wait|one moment|fetching)\b[^\n]{0,30}$/im.test(text)) return true;
  const signs = '[aria-busy="true"], progress:not([value]), [role="progressbar"]:not([aria-valuenow]), [class*="spinner" i], [id*="spinner" i], [class*="skeleton" i]';
  if ([...document.querySelectorAll(signs)].some(isVisible)) return true;
  return !text.trim() && !queryAll('a, button, input, select, textarea, img, svg, canvas, video, iframe, frame, embed, [contenteditable]', allRoots()).length;
}

/** Whether the page is a short notice that will soon send the browser elsewhere. */
function forwardsSoon() {
  const refresh = document.querySelector('meta[http-equiv="refresh" i]:not(noscript *)')?.getAttribute('content') ?? '';
  return /^\s*[0-5](\.\d*)?\s*[;,]\s*\S/.test(refresh) && (document.body?.innerText.length ?? 0) < 500;
}

/** Lets a loaded page draw its late content, for up to ms. @param {number} quiet how long nothing must change, or 0 @param {number} ms */
async function drawn(quiet, ms) {
  const start = performance.now();
  const spent = () => performance.now() - start;
  for (;;) {
    const unfinished = looksUnfinished(quiet > 0) || (quiet > 0 && forwardsSoon());
    if (spent() >= ms) return { ...whereabouts(), unfinished };
    // A clock or a carousel never stops changing.
    if (unfinished) await nextLook(100);
    else if (!quiet || !document.scripts.length || spent() > ms / 3 || !(await nextChange(quiet))) return whereabouts();
    else await pause(20);
  }
}

/** An element's own markup, with passwords masked. @param {Element} el */
function maskedHTML(el) {
  /** @param {Element | DocumentFragment} root */
  const fields = (root) => [...('matches' in root && root.matches('input, textarea') ? [root] : []), ...root.querySelectorAll('input, textarea')];
  const secret = fields(el).map(isSecret);
  // A document without a window runs and loads nothing for the copy.
  const copy = document.implementation.createHTMLDocument().importNode(el, true);
  /** @param {Element} field */
  const mask = (field) => {
    if (field.getAttribute('value')) field.setAttribute('value', passwordMask);
    if (field.textContent) field.textContent = passwordMask;
  };
  fields(copy).forEach((field, i) => secret[i] && mask(field));
  for (const template of copy.querySelectorAll('template')) fields(template.content).filter(isSecret).forEach(mask);
  let html = copy.outerHTML;
  // Frameworks copy a value to other attributes, and a frame's markup is one.
  for (const field of queryAll('input, textarea', allRoots())) {
    const { value } = /** @type {HTMLInputElement} */ (field);
    if (value.length >= 6 && !/^password$/i.test(value) && isSecret(field)) html = html.replaceAll(value, passwordMask).replaceAll(escapeHTML(value), passwordMask);
  }
  return html;
}

/** The legible part of an element, as HTML for the Markdown converter. @param {Element} root */
function legibleHTML(root) {
  /** @type {Map<Node | null, Sight | null>} */
  const sights = new Map([[root, sightAt(root)]]);
  return serialize(root, undefined, (node, parent) => {
    const above = sights.get(parent);
    // What is not laid out is marked as hidden, and may hold a formula's source.
    if (!above) return !isSecret(parent);
    if (node.nodeType === Node.TEXT_NODE) return !node.nodeValue?.trim() || isLegible(above) || parent.closest('math') !== null;
    const el = /** @type {Element} */ (node);
    const sight = sightOf(el, above);
    sights.set(el, sight);
    if (!sight) return el.localName === 'head' || el.localName === 'script' || el.closest('math') !== null;
    // Even without their text, these would leave an address, a title or a grid.
    return (!sight.faint && isPresent(sight)) || !/^(img|iframe|a|table)$/.test(el.localName) || legibleText(sight, 1) !== '';
  });
}

/** @param {string[] | null} refs @param {string} mode @param {number} budget */
function contentOf(refs, mode, budget) {
  const roots = refs?.map(held) ?? [document.documentElement].filter(Boolean);
  if (mode === 'html') return { text: roots.map(maskedHTML).join('\n') };
  // The browser shows a file of text in a page of its own making.
  const file = !refs && !/html|xml/.test(document.contentType) && document.querySelector('body > pre');
  if (file) return { text: file.textContent };
  const xml = !refs && document.getElementById('webkit-xml-viewer-source-xml');
  if (xml && !document.contentType.includes('html')) return { text: [...xml.childNodes].map((node) => new XMLSerializer().serializeToString(node)).join('\n') };
  if (mode === 'md') {
    // Rows and cells are parsed only in a table.
    const html = roots.map((el) => (el.matches('tr, thead, tbody, tfoot') ? `<table>${legibleHTML(el)}</table>` : refs ? `<div>${legibleHTML(el)}</div>` : legibleHTML(el)));
    return { html: `<!doctype html>${html.join('')}`, base: document.baseURI };
  }
  /** The text up to each frame that Go must read. @type {{text: string, frame: string}[]} */
  const before = [];
  let text = '';
  let left = budget || Infinity;
  for (const [i, el] of roots.entries()) {
    const sight = sightAt(el);
    /** @type {{at: number, frame: Element}[]} */
    const frames = [];
    const words = isField(el) || el.localName === 'select' ? shownValue(el, roleOf(el), sight) : sight ? legibleText(sight, left, frames) : '';
    if (i) text += '\n';
    let from = 0;
    for (const { at, frame } of frames) {
      before.push({ text: text + words.slice(from, at), frame: hold(frame) });
      [text, from] = ['', at];
    }
    text += words.slice(from);
    left -= words.length;
    if (left <= 0) break;
  }
  return { before, text, more: left <= 0 };
}

/** @param {string[] | null} refs @param {string} mode @param {number} budget */
function readPage(refs, mode, budget) {
  return { place: whereabouts(), content: contentOf(refs, mode, budget) };
}

/** Waits for the page's next change, but not so briefly that a busy page is polled hard. @param {number} ms */
async function nextLook(ms) {
  await nextChange(ms);
  await pause(10);
}

// Go asks only the top page.
if (window === window.top) {
  sequels.inputStopped = (stopped) => !stopped && ['afterInput'];
  sequels.checkEditor = ({ same }) => same && ['afterInput'];
}

expose({ whereabouts, reached, arrived, afterInput, drawn, readPage, nextLook });
