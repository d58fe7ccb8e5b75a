// Reading rows of fields, for the collect verb.

/** @typedef {{css: string, attr: string, exists: boolean}} Field */

/** An element's text with its line breaks, and its emoji where those are pictures. @param {Element} el @param {(el: Element) => boolean} wanted @returns {string} */
function fieldText(el, wanted) {
  if (el.localName === 'img') return el.getAttribute('alt') ?? '';
  if (el.localName === 'br') return '\n';
  let text = '';
  for (const node of drawnChildren(el)) {
    const child = /** @type {Element} */ (node);
    if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
    else if (node.nodeType === Node.ELEMENT_NODE && wanted(child) && !child.matches('script, style, svg')) text += fieldText(child, wanted) + (child.matches('p, li') ? '\n' : '');
  }
  return text;
}

/** @param {Element} row @param {Field} field @param {string} except */
function readField(row, { css, attr, exists }, except) {
  /** @param {Element} el */
  const wanted = (el) => !except || closestWhere(el, (above) => above === row || above.matches(except)) === row;
  const el = css ? [...row.querySelectorAll(css)].find(wanted) : row;
  if (exists) return el !== undefined;
  if (!el) return '';
  if (!attr) return fieldText(el, wanted).trim();
  const value = el.getAttribute(attr) ?? '';
  return value && (attr === 'href' || attr === 'src') && URL.canParse(value, el.baseURI) ? new URL(value, el.baseURI).href : value;
}

/**
 * Reads the rows on the page from top to bottom, then perhaps scrolls on.
 * @param {string} name @param {Record<string, Field>} fields @param {string} except @param {boolean} scroll
 */
function readRows(name, fields, except, scroll) {
  // Lists that recycle their cells place them by style, in any order.
  const rows = outermost(onPage(takeView(), name).elements)
    .map((el) => ({ el, top: el.getBoundingClientRect().top }))
    .sort((a, b) => a.top - b.top);
  const values = rows.map(({ el }) => Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, readField(el, field, except)])));
  const last = rows.at(-1)?.el;
  if (scroll && last) {
    // The last row stays on the page, so none can be skipped; past it only when it will not move.
    const before = last.getBoundingClientRect().top;
    if (before > 1) last.scrollIntoView({ block: 'start', behavior: 'instant' });
    if (Math.abs(last.getBoundingClientRect().top - before) < 1) {
      closestWhere(last, (above) => above.scrollTop > 0)?.scrollBy({ top: innerHeight / 2, behavior: 'instant' });
    }
  }
  return values;
}

expose({ readRows });
