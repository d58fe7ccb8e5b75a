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
 * Scrolls a row to the top of its list, or if it is there, out of sight. A list
 * that draws late would skip rows if it went further, so only a push does.
 * @param {Element} row @param {boolean} push
 */
function scrollPast(row, push) {
  const scroller = () => closestWhere(parentOf(row), (above) => above.scrollTop > 0);
  const edge = Math.max(scroller()?.getBoundingClientRect().top ?? 0, 0);
  const { top, bottom } = row.getBoundingClientRect();
  if (top > edge + 1) row.scrollIntoView({ block: 'start', behavior: 'instant' });
  if (Math.abs(row.getBoundingClientRect().top - top) >= 1) return;
  const list = scroller();
  const step = Math.min(list?.clientHeight ?? 0, innerHeight) / 2;
  list?.scrollBy({ top: push ? step : Math.max(0, Math.min(step, bottom - edge)), behavior: 'instant' });
}

/** Which rows were on the page at the last look. A list that has just drawn others needs no push. */
let rowsLastRead = '';

/**
 * Reads the rows on the page from top to bottom, then perhaps scrolls on.
 * @param {string} name @param {Record<string, Field>} fields @param {string} except
 * @param {{key: string, push: boolean} | null} scroll
 */
function readRows(name, fields, except, scroll) {
  // Lists that recycle their cells place them by style, in any order.
  const rows = outermost(onPage(takeView(), name).elements)
    .map((el) => ({ el, top: el.getBoundingClientRect().top }))
    .sort((a, b) => a.top - b.top);
  const values = rows.map(({ el }) => Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, readField(el, field, except)])));
  if (!scroll) return values;
  const keys = JSON.stringify(values.map((row) => row[scroll.key] ?? row));
  const push = scroll.push && keys === rowsLastRead;
  rowsLastRead = keys;
  // A row without its key may be a placeholder that is still to be filled.
  const last = rows.filter((_, i) => push || values[i][scroll.key] !== '').at(-1);
  if (last) scrollPast(last.el, push);
  return values;
}

expose({ readRows });
