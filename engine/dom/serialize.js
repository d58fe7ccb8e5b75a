// Writes what the page shows as HTML for the Markdown converter: shadow roots
// and frames flattened, and what only the browser knows added as attributes.

const voidTags = new Set('area base br col embed hr img input link meta source track wbr'.split(' '));
const skippedTags = new Set('script style link noscript template noframes noembed'.split(' '));
const paragraphEnders = 'div, p, pre, ul, ol, table, blockquote, section, figure, details, hr, h1, h2, h3, h4, h5, h6';
const maxDepth = 2000;
/** @type {Record<string, string>} */
const tableRoles = { table: 'table', thead: 'rowgroup', tbody: 'rowgroup', tfoot: 'rowgroup', tr: 'row', th: 'columnheader', td: 'cell' };

/**
 * The role to write, on a div, for part of a table that a script has built
 * without a table element. A parser would drop its tags and merge the cells.
 * @param {Element} el
 */
function strayTableRole(el) {
  if (Object.hasOwn(tableRoles, el.localName)) return el.closest('table') ? '' : tableRoles[el.localName];
  const holdsRows = ['tr', 'thead', 'tbody'].includes(el.firstElementChild?.localName ?? '');
  return holdsRows && !el.closest('table') ? 'table' : '';
}

/** How a style sheet has changed the flow of a span or div. @param {Element} el @param {CSSStyleDeclaration} style */
function restyledFlow(el, style) {
  if (el.localName === 'div') return style.display === 'inline' ? ' data-awa-flow="inline"' : '';
  if (el.localName !== 'span' || style.display !== 'block' || style.float !== 'none' || /absolute|fixed/.test(style.position)) return '';
  // The items of a row count as blocks too.
  return el.parentElement && /flex|grid/.test(getComputedStyle(el.parentElement).display) ? '' : ' data-awa-flow="block"';
}

/** Whether a box is a block, or stands in a line with room around it, as a badge does. @param {CSSStyleDeclaration} style */
function isSetOff(style) {
  const { display } = style;
  return display.startsWith('inline-') ? style.paddingLeft !== '0px' || style.marginRight !== '0px' : /^(block|flex|grid|table|flow-root|list-item|-webkit-box)/.test(display);
}

/**
 * @param {Element} root
 * @param {Map<Element, string>} [marks] further attributes, as written, for some elements
 * @param {(node: Node, parent: Element) => boolean} [keeps] which nodes to write, asked from the top down; it also judges visibility
 */
function serialize(root, marks, keeps) {
  let html = '';
  /** @param {Element} el @param {boolean} keptLines @param {boolean} hidden @param {number} depth */
  const write = (el, keptLines, hidden, depth) => {
    let tag = el.localName;
    if (skippedTags.has(tag) && !el.getAttribute('type')?.startsWith('math/')) return;
    if (depth > maxDepth) throw new Error(`the page nests more than ${maxDepth} elements deep`);
    // A parser would end the paragraph early, or take the frame's page for text.
    if ((tag === 'p' && el.firstElementChild && el.querySelector(paragraphEnders)) || tag === 'frameset' || ((tag === 'iframe' || tag === 'frame') && innerRoot(el))) tag = 'div';
    const role = strayTableRole(el);
    if (role) tag = 'div';
    html += role ? `<div role="${role}"` : `<${tag}`;
    if (el.hasAttributes()) {
      for (const name of el.getAttributeNames()) {
        if (name.startsWith('data-awa-') || name === 'd' || name === 'checked' || name === 'srcdoc' || (name === 'value' && tag === 'input')) continue;
        let value = el.getAttribute(name) ?? '';
        // The converter knows only the top page's address.
        if ((name === 'href' || name === 'src') && el.ownerDocument !== document) value = URL.parse(value, el.baseURI)?.href ?? value;
        html += ` ${name}="${escapeHTML(value.startsWith('data:') ? value.slice(0, 40) : value)}"`;
      }
    }
    if (tag === 'input' && /** @type {HTMLInputElement} */ (el).checked) html += ' checked';
    let gap = '';
    if (!hidden) {
      const style = getComputedStyle(el);
      const { display } = style;
      // A page's layout parts words that no white space does.
      if (keeps && !keptLines && display !== 'inline' && /^(span|a|label|b|i|em|strong|small|time|cite)$|-/.test(tag) && isSetOff(style)) gap = ' ';
      hidden = display === 'none' || (!keeps && style.visibility === 'hidden');
      const preserves = style.whiteSpace !== 'normal' && style.whiteSpace !== 'nowrap';
      if (hidden) html += ' data-awa-hidden';
      else if (preserves !== keptLines) html += preserves ? ' data-awa-pre' : ' data-awa-pre="off"';
      html += restyledFlow(el, style);
      keptLines = preserves;
    }
    // A parser drops the first line break in a pre.
    html += `${marks?.get(el) ?? ''}>${tag === 'pre' ? '\n' : gap}`;
    if (voidTags.has(tag)) return;
    for (const child of drawnChildren(el)) {
      const type = child.nodeType;
      if ((type !== Node.TEXT_NODE && type !== Node.ELEMENT_NODE) || (keeps && !keeps(child, el))) continue;
      if (type === Node.TEXT_NODE) html += tag === 'script' ? child.nodeValue?.replaceAll('</', '< /') : escapeHTML(child.nodeValue ?? '');
      else write(/** @type {Element} */ (child), keptLines, hidden, depth + 1);
    }
    html += `</${tag}>${gap}`;
  };
  write(root, false, false, 0);
  return html;
}

expose({ documentHTML: () => `<!doctype html>${serialize(document.documentElement)}` });
