// The probe: answers every question about the page in one look, and holds a
// look back until its answer would differ from the last.

/** @typedef {{fn: string, name: string, arg?: string}} Question */

/** @typedef {{view: View, bodies: Element[], facts: {url: string}, key: string}} Seen */

const probe = {
  /** Names the run that configured this document. */
  run: '',
  observer: new MutationObserver(() => {
    probe.mutatedAt = performance.now();
    probe.mutations++;
    probe.wake?.();
  }),
  /** @type {WeakSet<Root>} */
  observed: new WeakSet(),
  /** @type {(() => void) | null} */
  wake: null,
  /** The look that is to be held back no longer. It may not have come yet. */
  hurried: '',
  mutatedAt: 0,
  mutations: 0,
  /** The latest look that Go was given. @type {{seen: Seen, mutations: number, at: number} | null} */
  last: null,
  text: '',
  textAt: 0,
  activity: 0,
  activityAt: 0,
  /** The answer's text as Go has it, and how many pieces made it. */
  told: { text: '', pieces: 0 },
  /** Requests that have ended since sending, for a process that comes back to collect. @type {{url: string, start: number}[]} */
  ended: [],
  /** @type {PerformanceObserver | null} */
  timing: null,
  /** How the latest socket to close since sending did so; see sockets.js. @type {'' | 'clean' | 'broken'} */
  socketEnd: '',
};

addEventListener('awa-socket-end', (event) => {
  // The two codes of a regular close: normal, and none given.
  probe.socketEnd = [1000, 1005].includes(/** @type {CustomEvent} */ (event).detail) ? 'clean' : 'broken';
  probe.wake?.();
});

/** @param {string} run @param {Recipe} recipe @param {{head: string, length: number}} prompt @param {Baseline | null} baseline @param {boolean} saved */
function configure(run, recipe, prompt, baseline, saved) {
  // What is remembered of elements belongs to one exchange.
  if (!baseline || baseline.mark !== exchange.baseline?.mark) Object.assign(exchange, { known: null, earlier: new Map(), lastOld: null, oldText: new WeakMap() });
  Object.assign(exchange, { recipe, promptLength: prompt.length, opening: lettersOf(prompt.head.slice(0, 200)).slice(0, 30), words: leadingWords(prompt.head), markup: /[`$\\<[&:]/.test(prompt.head), baseline, saved, trust: 0 });
  sending.editor = null;
  if (!baseline) endSend(); // a killed process may have left its guard up
  Object.assign(probe, { run, last: null, told: { text: '', pieces: 0 } });
}

/** @param {View} view @param {Question} query */
function answer(view, { fn, name, arg }) {
  const { elements } = fn.startsWith('reply.') ? inReply(view, name) : onPage(view, name);
  switch (fn) {
    case 'visible':
    case 'reply.has':
      return elements.length > 0;
    case 'enabled':
      return elements.some(isEnabled);
    case 'count':
      return elements.length;
    case 'attr':
      return elements[0]?.getAttribute(arg ?? '') ?? '';
    case 'text':
      return elements.length ? shownText(elements[0]) : '';
    default:
      // Conditions look for short notices. A cap keeps a growing answer from waking Go.
      return oneLine(elements.map(textOf).join(' ').slice(0, 4000)).slice(0, 1000);
  }
}

/** @param {Element} el */
function shownText(el) {
  return oneLine(isField(el) ? el.value : /** @type {HTMLElement} */ (el).innerText || textOf(el)).slice(0, 1000);
}

/** When the document finished loading, on the page's clock; 0 if it has not. */
function loadedAt() {
  const entry = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType('navigation')[0]);
  return document.readyState === 'complete' ? entry?.loadEventStart || 1 : 0;
}

/** Notes when the answer last changed, and when the site last did anything. @param {View} view @param {Element[]} bodies */
function track(view, bodies) {
  /** @param {Element} el */
  const read = (el) => (view.roots.length > 1 ? textOf(el) : (el.textContent ?? ''));
  const now = performance.now();
  const text = bodies.map(read).join('\n\n');
  if (text !== probe.text) Object.assign(probe, { text, textAt: now, activityAt: now });
  if (!exchange.baseline) return;
  if (view.reply.length) {
    // Thinking and a ticking status are progress too.
    let sum = 0;
    for (const block of view.reply) {
      const all = read(block);
      for (const char of all.slice(0, 2000) + all.slice(-500)) sum = (sum * 31 + char.charCodeAt(0)) | 0;
      sum += all.length;
    }
    if (sum !== probe.activity) Object.assign(probe, { activity: sum, activityAt: now });
    return;
  }
  // A clock elsewhere on the page changes its text, but hardly its length.
  const length = view.roots.reduce((sum, root) => sum + ((/** @type {Document} */ (root).body ?? root).textContent?.length ?? 0), 0);
  if (Math.abs(length - probe.activity) > 15) Object.assign(probe, { activity: length, activityAt: now });
}

/** The words of an alert that the reply shows beside its answer. @param {View} view @param {Element[]} bodies */
function alertIn(view, bodies) {
  const { drop } = exchange.recipe;
  const alerts = view.reply.flatMap((block) => [...block.querySelectorAll('[role="alert"]:not(.sr-only)')]);
  const beside = alerts.filter((el) => isVisible(el) && !inRival(view, el) && !(drop && el.closest(drop)) && !bodies.some((body) => encloses(body, el) || encloses(el, body)));
  return beside.map(shownText).find(Boolean) ?? '';
}

/** Whether the reply stands in a busy region, or shows a spinner or a blinking cursor. @param {View} view */
function isRestless({ reply }) {
  if (!reply.length) return false;
  if (reply[0].closest('[aria-busy="true"]')) return true;
  return document.getAnimations().some(({ effect, playState }) => {
    if (!(effect instanceof KeyframeEffect) || playState !== 'running' || effect.getTiming().iterations !== Infinity) return false;
    const el = effect.target;
    if (!el || !reply.some((block) => encloses(block, el))) return false;
    // What blinks is transparent half of the time.
    const blinks = effect.getKeyframes().some((frame) => 'opacity' in frame);
    return isDrawn(el) && (blinks ? (parentOf(el) ?? el) : el).checkVisibility({ opacityProperty: true, visibilityProperty: true });
  });
}

/** @param {Question[]} queries */
function takeLook(queries) {
  const view = takeView();
  for (const root of view.roots) {
    if (probe.observed.has(root)) continue;
    probe.observed.add(root);
    probe.mutatedAt ||= loadedAt() || performance.now();
    probe.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    if (root === document) document.addEventListener('readystatechange', () => probe.wake?.());
  }
  const bodies = view.reply.length ? bodiesOf(view).elements : [];
  track(view, bodies);
  const facts = {
    document: documentToken,
    url: location.href,
    title: document.title,
    state: document.readyState,
    answers: queries.map((query) => answer(view, query)),
    users: view.users.length,
    own: view.own !== null,
    reply: view.reply.length > 0,
    bodies: bodies.length > 0,
    // Doubling wakes Go often enough to keep a partial answer, and no more.
    written: /\S/.test(probe.text) ? 32 - Math.clz32(probe.text.length) : 0,
    media: view.reply.some((block) => [...block.querySelectorAll('img, iframe, video, audio, canvas, a[download]')].some((el) => el.localName === 'a' || el.clientWidth > 64 || bodies.some((body) => body.contains(el)))),
    working: view.reply.some((block) => block.matches('[aria-busy="true"]') || block.querySelector('[aria-busy="true"]') !== null),
    restless: isRestless(view),
    socketEnd: probe.socketEnd,
    alert: alertIn(view, bodies),
    ...controlFacts(view),
  };
  return { view, bodies, facts, key: JSON.stringify(facts) };
}

/** What Go lacks of the answer's text. @param {number} pieces how many it has had */
function untold(pieces) {
  const { text } = probe;
  const had = pieces === probe.told.pieces ? probe.told.text : '';
  let keep = text.startsWith(had) ? had.length : 0;
  while (keep < had.length && had[keep] === text[keep]) keep++;
  if (/[\ud800-\udbff]/.test(text[keep - 1] ?? '')) keep--;
  probe.told = { text, pieces: probe.told.pieces + 1 };
  return { keep, add: text.slice(keep), pieces: probe.told.pieces };
}

/**
 * Resolves with the facts once they differ from key, or after wait milliseconds.
 * @param {{id: string, run: string, queries: Question[], key: string, wait: number, trust: number, pieces: number}} request
 */
function look({ id, run, queries, key, wait, trust, pieces }) {
  if (run !== probe.run) return { unconfigured: true };
  exchange.trust = trust;
  const deadline = performance.now() + wait;
  return new Promise((resolve, reject) => {
    let timer = 0;
    let dueAt = 0;
    let restUntil = 0;
    /** @param {number} at */
    const schedule = (at) => {
      clearTimeout(timer);
      dueAt = at;
      timer = setTimeout(once, Math.max(0, at - performance.now()));
    };
    const wake = () => {
      if (probe.hurried === id) once();
      else if (restUntil < dueAt) schedule(restUntil);
    };
    const once = () => {
      if (probe.wake !== wake) return resolve({});
      const started = performance.now();
      try {
        const seen = takeLook(queries);
        const now = performance.now();
        if (seen.key !== key || now >= deadline - 1 || probe.hurried === id) {
          clearTimeout(timer);
          probe.wake = null;
          probe.last = { seen, mutations: probe.mutations, at: now };
          const loaded = loadedAt();
          return resolve({ ...seen.facts, key: seen.key, text: untold(pieces), quiet: now - probe.textAt, idle: now - probe.activityAt, still: now - probe.mutatedAt, loaded: loaded && now - loaded });
        }
        // Looking takes a fixed share of the page's time, however long the answer grows.
        restUntil = now + Math.min(250, Math.max(4, (now - started) * 4));
        // Styles and addresses change without a mutation.
        return schedule(Math.min(deadline, now + 250));
      } catch (error) {
        return reject(error);
      }
    };
    probe.wake = wake;
    once();
  });
}

/** Has a look resolve at once. @param {string} id */
function hurry(id) {
  probe.hurried = id;
  probe.wake?.();
}

/** Marks the start of an exchange. @param {Question[]} proof what will show that it was sent @param {string} ref what will be pressed */
function begin(proof, ref) {
  const sender = ref ? held(ref) : null;
  exchange.earlier = new Map();
  const view = takeView();
  exchange.earlier = new Map(proof.filter(({ fn }) => fn === 'visible').map(({ name }) => [name, onPage(view, name).elements]));
  // Nothing is being written yet, so these stop something else.
  exchange.earlier.set('stop', onPage(view, 'stop').elements.filter((el) => isEnabled(el) && !(sender && (encloses(el, sender) || encloses(sender, el)))));
  probe.ended = [];
  probe.socketEnd = '';
  sending.untouched = sending.editor;
  probe.activityAt = performance.now();
  probe.timing ??= new PerformanceObserver((list) => {
    for (const entry of /** @type {PerformanceResourceTiming[]} */ (list.getEntries())) {
      const scripted = entry.initiatorType === 'fetch' || entry.initiatorType === 'xmlhttprequest';
      if (scripted && probe.ended.length < 5000) probe.ended.push({ url: entry.name, start: performance.timeOrigin + entry.startTime });
    }
  });
  probe.timing.observe({ type: 'resource' });
  return markBaseline();
}

/** For each selector, the fallback that matches and how often. */
function matches() {
  const view = takeView();
  return Object.keys(exchange.recipe.selectors).sort().map((name) => {
    const inside = name === 'reply' ? null : inReply(view, name);
    const { elements, index } = inside?.elements.length ? inside : onPage(view, name);
    return { name, fallback: index, count: elements.length };
  });
}

/** Loads address in place of this page, as if in a new window, and does not wait for it. @param {string} address */
function restart(address) {
  addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), { capture: true });
  sessionStorage.clear();
  const sameDocument = address.includes('#') && address.split('#')[0] === location.href.split('#')[0];
  location.replace(address);
  if (sameDocument) location.reload();
  return documentToken;
}

expose({ restart, configure, look, hurry, begin, matches, endedRequests: () => probe.ended });
