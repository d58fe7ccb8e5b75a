// Choosing from a list, be it the browser's own or one that the page draws.

/** The field of the list that a selection is being made in. @type {Element | null} */
let listField = null;
/** The options that showed while that list was closed, and so are not its own. @type {Element[]} */
let otherOptions = [];

/** Notes the list that is to be chosen from, and says whether it is open. @param {Element} el @param {Element} control el, or what it labels */
function watchList(el, control) {
  listField = el.matches('[role="combobox"], [role="listbox"]') ? el : (el.querySelector('[role="combobox"]') ?? control);
  otherOptions = listField.matches('[aria-expanded="false"]') ? queryAll('[role="option"]', allRoots()).filter(isVisible) : [];
  return listField.matches('[role="listbox"], [aria-expanded="true"]');
}

/** The options that the page draws: those of listField, if it tells which they are. @param {Root[]} roots */
function drawnOptions(roots) {
  // Some lists keep the role for a hidden copy, just before what they draw.
  const all = queryAll('[role="option"]:not(option), [role="listbox"] + * [aria-selected]', roots);
  const id = listField?.getAttribute('aria-controls') ?? listField?.getAttribute('aria-owns');
  const list = id && listField?.isConnected ? /** @type {Root} */ (listField.getRootNode()).getElementById(id) : listField;
  const drawn = list && !standIn(list, 'click') ? list.nextElementSibling : null;
  const own = all.filter((el) => list?.contains(el) || drawn?.contains(el));
  return (own.length ? own : all).filter((el) => standIn(el, 'click') && (own.length || !otherOptions.includes(el)));
}

/** The drawn options whose name, or else first line, is just the words. @param {Root[]} roots @param {string} words */
function optionsNamed(roots, words) {
  const labelsOf = labelFinder();
  const options = drawnOptions(roots);
  const named = options.filter((el) => folded(nameOf(el, 'option', sightAt(el), labelsOf)) === words);
  return named.length ? named : options.filter((el) => folded(firstLine(el)) === words);
}

/** @param {Element} el */
function firstLine(el) {
  const sight = sightAt(el);
  return sight ? legibleText(sight).split('\n')[0] : '';
}

/** Chooses options of a select by label or value, or clicks one option. @param {string} ref @param {string[] | null} wanted */
async function chooseOptions(ref, wanted) {
  const el = held(ref);
  const select = /** @type {HTMLSelectElement} */ (el.closest('select'));
  const options = [...select.options];
  const chosen = (wanted ?? ['']).map((want) =>
    wanted
      ? (options.find((o) => oneLine(o.label) === want) ?? options.find((o) => o.value === want) ?? options.find((o) => folded(o.label) === folded(want)))
      : /** @type {HTMLOptionElement} */ (el),
  );
  const offered = options.filter(isEnabled).map((o) => oneLine(o.label));
  const missing = chosen.findIndex((option) => !option || !isEnabled(option));
  if (missing >= 0) return { missing: wanted?.[missing] ?? '', offered };
  if (chosen.length > 1 && !select.multiple) return { single: true };
  select.focus();
  if (select.multiple) for (const option of options) option.selected = chosen.includes(option);
  else select.selectedIndex = chosen[0]?.index ?? -1;
  await announce(select);
  const holds = () => !select.isConnected || chosen.every((option) => option?.selected || option?.value === select.value);
  // A menu of commands goes back to its blank heading.
  const kept = await comesTrue(() => select.value === '' || holds());
  return { undone: !kept, blank: !holds(), chosen: chosen.map((option) => oneLine(option?.label ?? '')) };
}

/** Whether listField says that its options are put away. */
async function listIsClosed() {
  await pause();
  return listField?.matches('[aria-expanded="false"]');
}

/** Whether a drawn option is chosen already, so that a click could undo that. @param {string} ref */
function isChosen(ref) {
  const option = held(ref);
  if (!option.matches('[aria-selected="true"]') || !listField) return false;
  // Some lists mark so what is only highlighted. What is chosen shows in the field too.
  const lists = new Set(queryAll('[role="listbox"]', [option.ownerDocument]));
  const box = closestWhere(listField, (above) => textWithout(above, lists).trim() !== '');
  if (!box || !(isDrawnFor(listField, box) || option.closest('[aria-multiselectable="true"]'))) return false;
  const parts = [box, ...box.querySelectorAll('*')].filter((el) => !el.closest('[role="listbox"], [role="option"], select') && isVisible(el));
  const texts = parts.flatMap((el) => [...el.childNodes]).filter((node) => node.nodeType === Node.TEXT_NODE);
  const item = `, ${folded(firstLine(option))}, `;
  return texts.some((node) => `, ${folded(node.nodeValue ?? '')}, `.includes(item));
}

function offeredOptions() {
  return drawnOptions(allRoots()).filter(isEnabled).slice(0, 100).map(firstLine);
}

expose({ chooseOptions, listIsClosed, isChosen, offeredOptions });
