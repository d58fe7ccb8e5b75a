// Roles, names and states: the part of the accessibility tree that an agent
// needs, worked out in the page because the browser's own tree is slow to get.

const controlRoles = new Set(
  'button link textbox searchbox checkbox radio switch combobox listbox option slider spinbutton tab menuitem menuitemcheckbox menuitemradio treeitem file'.split(' '),
);
const fieldRoles = new Set('textbox searchbox combobox listbox slider spinbutton file'.split(' '));

/** @type {Map<string, string>} */
const tagRoles = new Map(
  Object.entries({
    button: 'button', summary: 'button', textarea: 'textbox', option: 'option', img: 'img', iframe: 'frame', frame: 'frame',
    h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading',
    nav: 'navigation', main: 'main', aside: 'complementary', form: 'form', search: 'search', dialog: 'dialog', article: 'article', fieldset: 'group',
    ul: 'list', ol: 'list', li: 'listitem', table: 'table', tr: 'row', td: 'cell', th: 'columnheader', progress: 'progressbar', meter: 'meter',
  }),
);

/** @type {Map<string, string>} */
const inputRoles = new Map(
  Object.entries({
    button: 'button', submit: 'button', reset: 'button', image: 'button', checkbox: 'checkbox', radio: 'radio',
    range: 'slider', number: 'spinbutton', search: 'searchbox', file: 'file', hidden: '',
  }),
);

/** @param {Element} el */
function roleOf(el) {
  const tag = el.localName;
  const given = el.getAttribute('role')?.trim().split(' ')[0];
  if (given && /^[a-z-]{1,24}$/.test(given) && !/^(none|presentation|generic|paragraph|rowgroup)$/.test(given)) return given;
  if (tag === 'a' || tag === 'area') return el.hasAttribute('href') ? 'link' : '';
  if (tag === 'input') return inputRoles.get(/** @type {HTMLInputElement} */ (el).type) ?? 'textbox';
  if (tag === 'select') return el.matches('[multiple], [size]:not([size="1"])') ? 'listbox' : 'combobox';
  if (el.hasAttribute('contenteditable') && /** @type {HTMLElement} */ (el).isContentEditable) return 'textbox';
  const role = tagRoles.get(tag) ?? '';
  return given && !controlRoles.has(role) && role !== 'frame' ? '' : role;
}

/** Returns a function that gives a field's labels. The labels property searches the whole page each time. */
function labelFinder() {
  /** @type {Set<Node>} */
  const indexed = new Set();
  /** @type {Map<Element | null, HTMLLabelElement[]>} */
  const labels = new Map();
  /** @param {Element} el @returns {HTMLLabelElement[]} */
  const labelsOf = (el) => {
    if (!('labels' in el) && !el.localName.includes('-')) return [];
    const root = /** @type {Root} */ (el.getRootNode());
    if (!indexed.has(root)) {
      indexed.add(root);
      for (const label of root.querySelectorAll('label')) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    }
    // A component's label names the field inside it.
    return labels.get(el) ?? (root.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? labelsOf(/** @type {ShadowRoot} */ (root).host) : []);
  };
  return labelsOf;
}

/** @typedef {ReturnType<typeof labelFinder>} LabelFinder */

/** Shortens text between characters. @param {string} text @param {number} length */
function clipped(text, length) {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Names that the page does not show are kept short. */
const unseenLength = 80;

/** What an element reads as: its legible text, else what it offers screen readers. @param {Element} el @param {Sight | null} sight */
function wordsOf(el, sight) {
  const seen = sight ? oneLine(legibleText(sight)) : '';
  if (seen) return seen;
  const icon = el.querySelector('[aria-label], img[alt]:not([alt=""]), [title]');
  const unseen = icon?.getAttribute('aria-label') ?? icon?.getAttribute('alt') ?? icon?.getAttribute('title');
  return clipped(oneLine(unseen ?? (el.querySelector('textarea, select') ? '' : textOf(el))), unseenLength);
}

/**
 * @param {Element} el @param {string} role @param {Sight | null} sight
 * @param {LabelFinder} labelsOf
 */
function nameOf(el, role, sight, labelsOf) {
  /** @param {string} name */
  const attribute = (name) => clipped(oneLine(el.getAttribute(name) ?? ''), unseenLength * 2);
  /** @param {(Element | null)[]} elements */
  const read = (elements) => oneLine(elements.map((other) => (other && !isSecret(other) ? wordsOf(other, sightAt(other)) : '')).join(' '));
  const ids = el.getAttribute('aria-labelledby')?.split(/\s+/);
  const labelled = (ids && read(ids.map((id) => /** @type {Root} */ (el.getRootNode()).getElementById(id)))) || attribute('aria-label') || read(labelsOf(el));
  if (labelled) return labelled;
  if (el.localName === 'input' && role === 'button') return attribute('value') || attribute('alt') || attribute('title') || attribute('type');
  if (el.localName === 'input' || fieldRoles.has(role)) return attribute('placeholder') || attribute('aria-placeholder') || attribute('title') || attribute('name');
  if (role === 'option' && el.localName === 'option') return oneLine(/** @type {HTMLOptionElement} */ (el).label);
  const fromContent = controlRoles.has(role) || role === 'heading' || role === 'clickable';
  return attribute('alt') || (fromContent && wordsOf(el, sight)) || attribute('title');
}

/** The states that differ from the usual. @param {Element} el @param {string} role */
function statesOf(el, role) {
  const field = /** @type {HTMLInputElement} */ (el);
  const states = [];
  if (role === 'heading') states.push(`level=${parseInt(el.getAttribute('aria-level') ?? el.localName.slice(1)) || 2}`);
  if (el.localName === 'input' && role === 'textbox' && field.type !== 'text') states.push(field.type);
  if (field.indeterminate === true) states.push('checked=mixed');
  else if (field.checked === true) states.push('checked');
  if (el.localName === 'option' && /** @type {HTMLOptionElement} */ (el).selected) states.push('selected');
  if (el.localName === 'summary') states.push(el.parentElement?.hasAttribute('open') ? 'expanded' : 'collapsed');
  for (const name of el.getAttributeNames()) {
    const state = /^(?:aria-(checked|selected|pressed|expanded|disabled|required|readonly|invalid|current)|(required|readonly|multiple))$/.exec(name);
    const value = state?.[1] && el.getAttribute(name);
    if (state && value !== 'false' && value !== '') states.push((state[1] ?? state[2]) + (value === 'mixed' ? '=mixed' : ''));
    else if (state?.[1] === 'expanded') states.push('collapsed');
  }
  if ('disabled' in el && el.matches(':disabled')) states.push('disabled');
  return [...new Set(states)];
}

/** What a field holds, with a password masked. @param {Element} el @param {string} role @param {Sight | null} sight */
function shownValue(el, role, sight) {
  if (el.localName === 'select') return [.../** @type {HTMLSelectElement} */ (el).selectedOptions].map((option) => oneLine(option.label)).join(', ');
  if (role === 'file') return [...(/** @type {HTMLInputElement} */ (el).files ?? [])].map((file) => file.name).join(', ');
  if (isField(el)) return isSecret(el) ? el.value && passwordMask : fieldRoles.has(role) ? el.value : '';
  if (el.localName === 'progress' || el.localName === 'meter') return String(/** @type {HTMLProgressElement} */ (el).value);
  if (sight && (role === 'textbox' || role === 'searchbox' || role === 'combobox')) return legibleText(sight).trim();
  return el.getAttribute('aria-valuetext') ?? el.getAttribute('aria-valuenow') ?? '';
}
