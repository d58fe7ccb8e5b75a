// The practice page. It behaves like a chat site, and makes its replies from the prompt.

/** @typedef {{prompt: string, model: string, think: boolean, search: boolean, files: string[]}} Exchange */

/** @param {string} css */
const find = (css) => /** @type {HTMLInputElement} */ (document.querySelector(css));
/** @param {string} name */
const part = (name) => find(`[data-testid="${name}"]`);

/** @param {Element} parent @param {string} tag @param {Record<string, string>} [attributes] @param {string} [text] */
function add(parent, tag, attributes = {}, text = '') {
  const el = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, value);
  el.textContent = text;
  return el;
}

const composer = find('textarea');
const menu = find('[role="menu"]');
const temporary = new URLSearchParams(location.search).has('temporary');
let chatID = location.pathname.match(/^\/c\/(\w+)$/)?.[1];
/** @type {Exchange[]} */
const exchanges = JSON.parse((chatID && localStorage.getItem(`chat:${chatID}`)) || '[]');
/** @type {string[]} */
let files = [];
let stopped = false;

/** @param {number} n @param {string} noun */
const plural = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

/** Writes a reply, yielding wherever a stream could pause. @param {Element} turn @param {Exchange} exchange @param {number} index */
function* write(turn, { prompt, model, think, search, files: attached }, index) {
  if (think) yield add(turn, 'p', { class: 'thinking' }, 'Counting the words…');
  const body = add(turn, 'div', { class: 'answer' });
  const opening = add(body, 'p');
  for (const word of 'This is the awa demo page, not an AI. It only repeats your prompt:'.split(/(?= )/)) yield opening.append(word);
  const code = add(add(body, 'pre'), 'code');
  const size = Math.max(24, Math.ceil(prompt.length / 12));
  for (let at = 0; at < prompt.length; at += size) {
    code.append(prompt.slice(at, at + size));
    code.normalize();
    yield;
  }
  const list = add(body, 'ul');
  const facts = [`${plural(prompt.match(/\S+/g)?.length ?? 0, 'word')}, ${plural([...prompt].length, 'character')}`, `Message ${index + 1} in this chat, answered by ${model}`];
  if (think) facts.push('Thinking was on');
  if (search) facts.push('Search was on, though there is nothing to search');
  for (const fact of [...facts, ...attached.map((file) => `Attached: ${file}`)]) yield add(list, 'li', {}, fact);
  add(turn, 'button', { 'data-testid': 'copy' }, 'Copy').addEventListener('click', () => navigator.clipboard.writeText(body.innerText));
}

/** @param {Exchange} exchange @param {number} index */
function show(exchange, index) {
  add(find('main'), 'div', { 'data-role': 'user', 'data-id': `q${index}` }, exchange.prompt);
  return write(add(find('main'), 'div', { 'data-role': 'assistant', 'data-id': `a${index}` }), exchange, index);
}

/** @param {boolean} busy */
function setBusy(busy) {
  part('stop').hidden = !busy;
  part('send').hidden = busy;
  part('send').disabled = !composer.value.trim();
}

function showSettings() {
  const model = localStorage.getItem('model') ?? 'Echo';
  part('model').textContent = model;
  for (const row of menu.children) row.setAttribute('aria-checked', String(row.textContent === model));
  for (const name of ['think', 'search']) part(name).setAttribute('aria-pressed', localStorage.getItem(name) ?? 'false');
}

/** @param {string} name */
const isOn = (name) => part(name).getAttribute('aria-pressed') === 'true';

async function send() {
  const exchange = { prompt: composer.value, model: part('model').textContent ?? '', think: isOn('think'), search: isOn('search'), files };
  composer.value = find('#chips').textContent = '';
  files = [];
  stopped = false;
  setBusy(true);
  const pieces = show(exchange, exchanges.push(exchange) - 1);
  if (!temporary) {
    chatID ??= crypto.randomUUID().slice(-12);
    localStorage.setItem(`chat:${chatID}`, JSON.stringify(exchanges));
    history.replaceState(null, '', `/c/${chatID}`);
  }
  while (!stopped && !pieces.next().done) {
    find('main').lastElementChild?.scrollIntoView({ block: 'end' });
    await new Promise((resolve) => setTimeout(resolve, 12));
  }
  setBusy(false);
}

find('form').addEventListener('submit', (event) => {
  event.preventDefault();
  send();
});
composer.addEventListener('input', () => setBusy(!part('stop').hidden));
composer.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (!part('send').hidden) part('send').click();
});
part('stop').addEventListener('click', () => (stopped = true));
part('model').addEventListener('click', () => (menu.hidden = !menu.hidden));
addEventListener('keydown', (event) => (menu.hidden ||= event.key === 'Escape'));
for (const row of menu.children) {
  row.addEventListener('click', () => {
    localStorage.setItem('model', row.textContent ?? '');
    menu.hidden = true;
    showSettings();
  });
}
for (const name of ['think', 'search']) {
  part(name).addEventListener('click', () => {
    localStorage.setItem(name, String(!isOn(name)));
    showSettings();
  });
}
const picker = find('input[type="file"]');
picker.addEventListener('change', () => {
  for (const file of picker.files ?? []) {
    files.push(`${file.name}, ${plural(file.size, 'byte')}`);
    add(find('#chips'), 'span', { class: 'chip' }, file.name);
  }
  picker.value = '';
});

part('temporary').hidden = !temporary;
showSettings();
if (chatID && !exchanges.length) {
  chatID = undefined;
  history.replaceState(null, '', '/');
}
exchanges.forEach((exchange, index) => [...show(exchange, index)]);
