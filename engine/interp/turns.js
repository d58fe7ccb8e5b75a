// Which turn is this prompt's own, which is its reply, and what a selector
// may see from where.

/**
 * @typedef {object} Recipe
 * @property {Record<string, Fallback[]>} selectors
 * @property {string[]} identity
 * @property {string} drop
 * @property {string} code
 * @property {string} body the name of the selector that extract reads
 */

/**
 * What the conversation was just before sending. It survives a reload in Go.
 * @typedef {{mark: number, ids: string[], users: number, replies: number, lastAlike: boolean}} Baseline
 */

/**
 * @typedef {object} View
 * @property {Root[]} roots
 * @property {Scope[]} outside where to search for what is not in the conversation
 * @property {{elements: Element[], index: number}} [bodies] once bodiesOf has found them
 * @property {Element[]} users
 * @property {Element[]} replies
 * @property {Set<Element>} turns
 * @property {Element | null} composer
 * @property {Element | null} own
 * @property {Element[]} reply its blocks, in order
 * @property {Element[]} rivals the other candidates for the reply
 * @property {Element | null} next a later user turn
 */

const exchange = {
  /** @type {Recipe} */
  recipe: { selectors: {}, identity: [], drop: '', code: '', body: 'body' },
  promptLength: 0,
  /** The letters that the prompt starts with. */
  opening: '',
  /** The prompt holds markup, which a page may draw in ways that lose words. */
  markup: false,
  /** @type {string[]} */
  words: [],
  /** @type {Baseline | null} */
  baseline: null,
  /** @type {WeakMap<Element, string>} */
  oldText: new WeakMap(),
  /** @type {Element | null} */
  lastOld: null,
  /** The reply as last seen, for when its prompt has scrolled out of the list. @type {{el: Element, id: string | null} | null} */
  known: null,
  /** How much may be assumed without the prompt's own turn: 0 nothing, 1 a lone new reply, 2 a lone new turn too. */
  trust: 0,
  /** Matches from before sending, by selector: an old notice proves nothing. @type {Map<string, Element[]>} */
  earlier: new Map(),
  /** On a saved page, the reply is simply the last one. */
  saved: false,
};

/** @param {string} name */
function fallbacksOf(name) {
  return exchange.recipe.selectors[name] ?? [];
}

/** @param {string} text */
function lettersOf(text) {
  return text.normalize('NFKC').toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The prompt's first words, less what a page hides when it renders Markdown. @param {string} prompt */
function leadingWords(prompt) {
  const shown = prompt.replace(/!\[[^\]]*\]|\]\([^)]*\)|<[^>]*>|&#?\w+;|\\[a-z]+|^\s*(```|~~~).*$|^\s*\d+[.)]\s/gm, ' ');
  return (shown.normalize('NFKC').toLowerCase().match(/[\p{L}\p{N}]{1,8}/gu) ?? []).slice(0, 60);
}

/** Whether a turn could be the prompt, rendered or folded. @param {Element} turn @param {Element[]} [less] parts to leave out */
function resemblesPrompt(turn, less = []) {
  const text = textWithout(turn, new Set(less));
  const letters = lettersOf(text.slice(0, 6000));
  if (letters.length > exchange.promptLength * 2 + 1000) return false;
  let at = 0;
  let found = 0;
  let missed = 0;
  for (const word of exchange.words) {
    const index = letters.indexOf(word, at);
    if (index >= 0 && (found === 0 || index - at < 60)) {
      at = index + word.length;
      found += word.length;
    } else {
      if (found >= 40 && missed === 0 && letters.length - at < 40) return true;
      missed += word.length;
    }
  }
  return missed <= (exchange.markup ? (found + missed) * 0.1 : 0);
}

/** @param {Element} turn @param {Element[]} peers the turns of the same role */
function identityOf(turn, peers) {
  for (const name of exchange.recipe.identity) {
    const css = `[${CSS.escape(name)}]`;
    const above = turn.closest(css);
    const carrier = above && !peers.some((peer) => peer !== turn && above.contains(peer)) ? above : turn.querySelector(css);
    if (carrier) return `${name}=${carrier.getAttribute(name)}`;
  }
  return null;
}

/** @param {Element} turn */
function isUnchanged(turn) {
  return exchange.oldText.get(turn) === textOf(turn).slice(0, 500);
}

/** @param {Element[]} users @param {Element[]} replies @param {Baseline} baseline */
function ownTurn(users, replies, baseline) {
  for (const turn of users.slice(-3).reverse()) {
    if (isUnchanged(turn)) return null;
    if (!resemblesPrompt(turn) && !resemblesPrompt(turn, replies) && !(exchange.trust > 1 && turn === users.at(-1) && users.length === baseline.users + 1)) continue;
    const { lastOld } = exchange;
    if (lastOld?.isConnected && isUnchanged(lastOld)) return pageOrder(lastOld, turn) < 0 ? turn : null;
    // The list was drawn anew, so elements no longer tell old from new.
    const id = identityOf(turn, users);
    return (id && baseline.ids.length ? !baseline.ids.includes(id) : !baseline.lastAlike) || users.length > baseline.users ? turn : null;
  }
  return null;
}

/** Drops what stands beside an earlier element: those are alternatives, not parts. @param {Element[]} elements */
function firstColumn(elements) {
  if (elements.length < 2) return elements;
  /** @type {DOMRect | null} */
  let column = null;
  /** @type {DOMRect | null} */
  let rival = null;
  return elements.filter((el) => {
    const box = el.getBoundingClientRect();
    if (box.width < 100) return true;
    const apart = column !== null && (box.left >= column.right - 1 || box.right <= column.left + 1);
    if (column && apart && (rival || (box.top < column.bottom && box.bottom > column.top))) {
      rival = box;
      return false;
    }
    column = column && !apart ? new DOMRect(box.left, column.top, box.width, box.bottom - column.top) : box;
    return true;
  });
}

/** Whether a match of reply in the user's turn is the prompt, and not a reply nested there. @param {Element} turn @param {Element} el */
function isPromptItself(turn, el) {
  if (!encloses(turn, el) || lettersOf(textOf(el)).length * 2 <= lettersOf(textOf(turn)).length) return false;
  // A reply may quote the prompt, which then stands in the turn without it too.
  return exchange.saved || (resemblesPrompt(el) && !(exchange.opening.length >= 10 && resemblesPrompt(turn, [el])));
}

/** @param {View} view @returns {Element[]} */
function replyBlocks(view) {
  const { roots, users, replies, own, next } = view;
  /** @param {Element} start */
  const after = (start) => outermost(firstMatch(fallbacksOf('reply'), roots, (el) => pageOrder(start, el) < 0 && (!next || pageOrder(el, next) < 0) && !isPromptItself(start, el), isDrawn).elements);
  if (exchange.saved) {
    const last = replies.at(-1);
    const asked = last && users.findLast((turn) => pageOrder(turn, last) < 0);
    return asked ? after(asked) : replies.slice(-1);
  }
  if (own) return after(own);
  const { known, baseline } = exchange;
  if (known) {
    const first = replies.findIndex((el) => (known.id ? identityOf(el, replies) === known.id : el === known.el));
    if (first >= 0) return replies.slice(first).filter((el) => !users.some((turn) => pageOrder(replies[first], turn) < 0 && pageOrder(turn, el) < 0));
  }
  const lone = baseline && exchange.trust > 0 && users.length === 0 && replies.length === baseline.replies + 1;
  return lone && !exchange.oldText.has(replies[replies.length - 1]) ? replies.slice(-1) : [];
}

/** Works out the conversation's shape, once for each look. @returns {View} */
function takeView() {
  const roots = allRoots();
  const users = outermost(firstMatch(fallbacksOf('user_turn'), roots, undefined, isDrawn).elements);
  const asked = new Set(users);
  const replies = outermost(firstMatch(fallbacksOf('reply'), roots, (el) => !asked.has(el), isDrawn).elements);
  const turns = new Set([...users, ...replies]);
  const outside = roots.length === 1 && document.all.length > 1000 + 30 * turns.size ? [documentWithout(turns)] : roots;
  const composers = firstMatch(fallbacksOf('composer'), outside, (el) => !closestWhere(el, (above) => turns.has(above))).elements;
  const own = exchange.baseline && ownTurn(users, replies, exchange.baseline);
  /** @type {View} */
  const view = { roots, outside, users, replies, turns, own, composer: composers.find(isEditable) ?? composers[0] ?? null, reply: [], rivals: [], next: own && (users[users.indexOf(own) + 1] ?? null) };
  const blocks = replyBlocks(view);
  const candidates = outermost(firstMatch(fallbacksOf('candidate'), roots, (el) => blocks.some((block) => encloses(block, el) || encloses(el, block)), isDrawn).elements).slice(1);
  view.reply = firstColumn(blocks.filter((block) => !candidates.some((rival) => encloses(rival, block))));
  view.rivals = [...candidates, ...blocks.filter((block) => !view.reply.includes(block))];
  if (own && view.reply.length) exchange.known = { el: view.reply[0], id: identityOf(view.reply[0], replies) };
  return view;
}

/** A selector's matches outside the conversation and the composer. @param {View} view @param {string} name */
function onPage(view, name) {
  const fallbacks = fallbacksOf(name);
  if (name === 'user_turn' || name === 'reply') return firstMatch(fallbacks, view.roots, undefined, isDrawn);
  const earlier = exchange.earlier.get(name) ?? [];
  /** @param {Element} el */
  const within = (el) =>
    !earlier.includes(el) &&
    !closestWhere(el, (above) => view.turns.has(above) || (above === view.composer && above !== el && editorOf(above) === above)) &&
    !(name === 'stop' && inToolbar(view, el));
  // What surrounds the conversation does not say what it says, nor does a title made of the prompt.
  const spoken = new Set(view.composer && name !== 'composer' ? [...view.turns, editorOf(view.composer)] : view.turns);
  /** @param {Element} el */
  const read = (el) => {
    const text = textWithout(el, spoken);
    return exchange.baseline && exchange.opening.length >= 20 && text.length < 5000 && lettersOf(text.slice(0, 200)).startsWith(exchange.opening) ? '' : text;
  };
  return firstMatch(fallbacks, view.outside, within, isVisible, read);
}

/** Whether a control stands in a reply's toolbar, where Stop ends reading aloud. @param {View} view @param {Element} el */
function inToolbar(view, el) {
  const bar = parentOf(el);
  if (!bar || [...view.turns, ...(view.composer ? [view.composer] : [])].some((part) => encloses(bar, part))) return false;
  return fallbacksOf('finished').some(({ css }) => bar.querySelector(css));
}

/** Whether a control in the answer stands with a block of code, as its Copy button does. @param {Element[]} bodies @param {Element} el */
function servesCode(bodies, el) {
  const body = bodies.find((part) => part !== el && encloses(part, el));
  const blocks = body?.getElementsByTagName('pre');
  if (!blocks?.length) return false;
  // A toolbar inside the body comes after all its code, and shares no wrapper with it alone.
  const wrapper = parentOf(el);
  const last = blocks[blocks.length - 1];
  return (wrapper !== body && Boolean(wrapper?.querySelector(':scope > pre'))) || (pageOrder(el, last) < 0 && !encloses(el, last));
}

/** @param {View} view @param {Element} el */
function inRival(view, el) {
  return view.rivals.some((rival) => encloses(rival, el));
}

/** The parts of the reply that hold the answer. @param {View} view */
function bodiesOf(view) {
  if (view.bodies) return view.bodies;
  const { drop, body } = exchange.recipe;
  /** @param {Element} el */
  const within = (el) => {
    const block = view.reply.find((turn) => encloses(turn, el));
    return block !== undefined && !inRival(view, el) && !(drop && closestWhere(el, (above) => above === block || above.matches(drop)) !== block);
  };
  const { elements, index } = firstMatch(fallbacksOf(body), view.roots, within, isDrawn);
  return (view.bodies = { elements: outermost(elements), index });
}

/** A selector's matches in the reply, on it, and in the toolbar beside it. @param {View} view @param {string} name */
function inReply(view, name) {
  if (!view.reply.length) return { elements: [], index: -1 };
  if (name === exchange.recipe.body) return bodiesOf(view);
  const finished = name === 'finished';
  // A preamble's toolbar says nothing of the block that follows it.
  const blocks = finished ? view.reply.slice(-1) : view.reply;
  const prompt = view.own ?? view.users.findLast((turn) => pageOrder(turn, blocks[0]) < 0);
  const list = (prompt && closestWhere(blocks[0], (above) => above !== prompt && encloses(above, prompt))) ?? parentOf(parentOf(blocks[0]) ?? blocks[0]);
  const composer = view.composer && (view.composer.closest('form') ?? view.composer);
  const end = view.next ?? (composer && pageOrder(blocks[0], composer) < 0 ? composer : null);
  const code = ['pre', exchange.recipe.code].filter(Boolean).join(',');
  // A rule written with :has() matches all that surrounds a block too, the answer included.
  /** @param {Element} el */
  const isCode = (el) => el.matches(code) && !bodiesOf(view).elements.some((body) => encloses(el, body));
  /** @param {Element} el */
  const within = (el) => {
    if (inRival(view, el) || (finished && closestWhere(el, isCode))) return false;
    if (blocks.some((block) => encloses(block, el) || encloses(el, block))) return !(finished && servesCode(bodiesOf(view).elements, el));
    return list !== null && pageOrder(blocks[0], el) < 0 && encloses(list, el) && (!end || pageOrder(el, end) < 0);
  };
  return firstMatch(fallbacksOf(name), view.roots, within, isDrawn);
}

/** Notes the conversation as it is before sending. @returns {Baseline} */
function markBaseline() {
  exchange.baseline = exchange.known = null;
  const { users, replies } = takeView();
  for (const turn of [...users, ...replies]) exchange.oldText.set(turn, textOf(turn).slice(0, 500));
  exchange.lastOld = users.at(-1) ?? null;
  return (exchange.baseline = {
    mark: Date.now(),
    ids: users.slice(-20).flatMap((turn) => identityOf(turn, users) ?? []),
    users: users.length,
    replies: replies.length,
    lastAlike: exchange.lastOld !== null && resemblesPrompt(exchange.lastOld),
  });
}
