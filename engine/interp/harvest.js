// Reading a reply that seems to be finished.

/**
 * Reads the reply. With a key, it gives nothing unless the page is as it was
 * at the look that gave that key.
 * @param {Question[]} queries @param {string} key
 * @param {string} had the version that Go has read already, which is not read again
 */
function harvest(queries, key, had) {
  const before = probe.text;
  const { last } = probe;
  // The look that led here has only just ended, and nothing has moved since.
  const stands = last !== null && last.mutations === probe.mutations && performance.now() - last.at < 20 && last.seen.facts.url === location.href;
  const seen = stands ? last.seen : takeLook(queries);
  if (key && (seen.key !== key || probe.text !== before)) return null;
  const version = `${documentToken}:${probe.mutations}`;
  if (version === had) return { version };
  const { view } = seen;
  const bodies = firstColumn(seen.bodies);
  const marks = new Map(bodies.map((body) => [body, ' data-awa-body']));
  const { code } = exchange.recipe;
  const blocks = code ? queryAll(code, view.roots).filter((el) => bodies.some((body) => encloses(body, el))) : [];
  blocks.forEach((block, i) => marks.set(block, `${marks.get(block) ?? ''} data-awa-code="${i}"`));
  for (const rival of [...view.rivals, ...seen.bodies.filter((body) => !bodies.includes(body))]) marks.set(rival, ' data-awa-hidden');
  return { version, html: view.reply.map((block) => serialize(block, marks)).join(''), code: blocks.map(hold), bodies: bodies.length > 0, base: document.baseURI };
}

/** Some lists draw a reply's toolbar only once its end is in view. */
function showReplyEnd() {
  const last = takeView().reply.at(-1);
  last?.scrollIntoView({ block: 'end', behavior: 'instant' });
  return last ? hold(last) : '';
}

/** Whether prose that follows the answer's text in its stream is on the page after all. @param {string} rest */
function showsElsewhere(rest) {
  const page = lettersOf(textOf(document.body));
  const letters = lettersOf(rest);
  // Lines of their own may be drawn apart from the answer, as suggestions are.
  const apart = /^[^\p{L}\p{N}]*\n/u.test(rest) ? [letters.slice(0, 16), letters.slice(-16)] : [];
  return [lettersOf(probe.text).slice(-16) + letters.slice(0, 16), ...apart].some((part) => page.includes(part));
}

expose({ harvest, showReplyEnd, showsElsewhere });
