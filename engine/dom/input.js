// The page's half of real input: where to aim, and whether it landed.

/**
 * When set, input goes through only while this holds, judged inside the very
 * event, so that no change of the page can slip in between.
 * @type {{check: (() => boolean) | null}}
 */
const inputCondition = { check: null };

/** @type {{stopped: boolean, disarm: AbortController} | null} */
let armedInput = null;

/**
 * Swallows the next gesture if its first event would miss el.
 * @param {Element} el @param {string[]} types
 */
function armInput(el, types) {
  armedInput?.disarm.abort();
  const armed = { stopped: false, disarm: new AbortController() };
  let judged = false;
  /** @param {Event} event */
  const judge = (event) => {
    if (!event.isTrusted) return;
    if (!judged) armed.stopped = !reaches(el, /** @type {Element} */ (event.composedPath()[0])) || inputCondition.check?.() === false;
    judged = true;
    if (!armed.stopped) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of types) el.ownerDocument.defaultView?.addEventListener(type, judge, { capture: true, signal: armed.disarm.signal });
  // The window is the person's too: a caller that dies must not leave it deaf.
  setTimeout(() => armed.disarm.abort(), 5000);
  armedInput = armed;
}

/** Ends armInput, and says whether it swallowed the gesture. */
function inputStopped() {
  armedInput?.disarm.abort();
  return armedInput?.stopped ?? false;
}

/** Whether input that lands on hit acts on el. @param {Element} el @param {Element} hit */
function reaches(el, hit) {
  if (encloses(el, hit) || closestWhere(hit, (above) => above.assignedSlot !== null && encloses(el, above.assignedSlot))) return true;
  if (el.querySelector('slot') && hit === hostOf(el.getRootNode())) return true;
  if (hit.closest?.('label')?.control === el) return true;
  if (el.matches('input[role="combobox"]') && isDrawnFor(el, hit)) return true;
  // An icon that takes no pointer events stands for the control around it.
  return isEnabled(el) && !el.matches('button, [role="button"]') && hit === el.closest('button, a, [role="button"]');
}

/** Whether hit is part of the box that a list draws over its field, and so no banner or dialog. @param {Element} field @param {Element} hit */
function isDrawnFor(field, hit) {
  const box = closestWhere(hit, (above) => above.contains(field) || /fixed|sticky/.test(getComputedStyle(above).position));
  if (!box?.contains(field) || box.matches('html, body, form')) return false;
  const fewLines = 3 * Math.max(field.getBoundingClientRect().height, 24);
  return box.getBoundingClientRect().height <= fewLines;
}

/** Whether hit is another control inside the control el, such as a row's button or a link in a label. @param {Element} el @param {Element} hit */
function diverts(el, hit) {
  const inner = hit.closest('a[href], button, [role="button"]');
  const outer = hit.closest('label') ?? el;
  if (!inner || inner === el || inner === outer || !outer.contains(inner)) return false;
  // What only wraps a control is clicked for that control's sake.
  return (outer.matches('label, [onclick]') || getComputedStyle(outer).cursor === 'pointer') && oneLine(textOf(outer)) !== oneLine(textOf(inner));
}

/** The innermost element at a point of the top document. @param {number} x @param {number} y */
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner = hit && innerRoot(hit); hit && inner; inner = innerRoot(hit)) {
    const view = viewportOf(inner.ownerDocument ?? /** @type {Document} */ (inner));
    const deeper = inner.elementFromPoint((x - view.x) / view.scaleX, (y - view.y) / view.scaleY);
    if (!deeper || deeper === hit) break;
    hit = deeper;
  }
  return hit;
}

/** @typedef {{x: number, y: number, scaleX: number, scaleY: number}} Viewport where a page lies in the top viewport, and how it is scaled */

/** @param {Document} doc @returns {Viewport} */
function viewportOf(doc) {
  const frame = hostOf(doc);
  return frame ? viewportIn(frame) : { x: 0, y: 0, scaleX: 1, scaleY: 1 };
}

/** @param {Element} frame @returns {Viewport} */
function viewportIn(frame) {
  const box = onTop(viewportOf(frame.ownerDocument), frame.getBoundingClientRect());
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (frame);
  const [scaleX, scaleY] = [box.width / offsetWidth, box.height / offsetHeight].map((scale) => (scale > 0 && scale < Infinity ? scale : 1));
  const style = getComputedStyle(frame);
  return {
    x: box.x + (frame.clientLeft + parseFloat(style.paddingLeft)) * scaleX,
    y: box.y + (frame.clientTop + parseFloat(style.paddingTop)) * scaleY,
    scaleX,
    scaleY,
  };
}

/** Where a box of a page lies in the top viewport. @param {Viewport} view @param {DOMRect} box */
function onTop({ x, y, scaleX, scaleY }, box) {
  return new DOMRect(x + box.x * scaleX, y + box.y * scaleY, box.width * scaleX, box.height * scaleY);
}

/** A point at which a click reaches el, or else what is in the way. @param {Element} el @returns {{x?: number, y?: number, cover?: Element | null}} */
function clearPoint(el) {
  const view = viewportOf(el.ownerDocument);
  const labels = /** @type {HTMLInputElement} */ (el).labels ?? [];
  let cover = null;
  let lastResort = null;
  const boxes = [el, ...labels, ...[...el.children].slice(0, 3)].flatMap((part) => [...part.getClientRects()]);
  if (!boxes.some((box) => box.width >= 1 && box.height >= 1)) {
    // Without a box of its own, it is hit through its text, or a pseudo-element stretched over its card.
    const content = el.ownerDocument.createRange();
    content.selectNodeContents(el);
    boxes.push(...content.getClientRects(), ...(/** @type {HTMLElement} */ (el).offsetParent?.getClientRects() ?? []));
  }
  for (const own of boxes) {
    const box = onTop(view, own);
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width < 1 || height < 1) continue;
    for (const [across, down] of [[0.5, 0.5], [0.2, 0.2], [0.8, 0.8], [0.02, 0.5]]) {
      const x = left + width * across;
      const y = top + height * down;
      const hit = elementAt(x, y);
      if (!hit || !reaches(el, hit)) cover ??= hit;
      else if (diverts(el, hit)) lastResort ??= { x, y };
      else return { x, y };
    }
  }
  return lastResort ?? { cover };
}

/** Scrolls el to where it can be clicked. @param {Element} el */
function reach(el) {
  let point = clearPoint(el);
  for (const block of /** @type {ScrollLogicalPosition[]} */ (['center', 'end', 'start'])) {
    if (point.x !== undefined) break;
    closestWhere(el, (boxed) => boxed.getClientRects().length > 0)?.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    point = clearPoint(el);
  }
  if (point.x !== undefined) return { x: point.x, y: point.y };
  const dialog = 'dialog[open], [role="dialog"], [role="alertdialog"], [aria-modal="true"]';
  const cover = closestWhere(point.cover ?? null, (above) => above.matches(dialog)) ?? [...document.querySelectorAll(dialog)].find((d) => isVisible(d) && !encloses(d, el)) ?? point.cover;
  return { cover: cover ? describe(cover) : 'the edge of the window' };
}

/** @param {string} ref @param {boolean} click */
function aim(ref, click) {
  const el = held(ref);
  const point = reach(el);
  if (click && !point.cover) armInput(el, ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']);
  return point;
}

/** Where a point of a frame's page lies in this one, or what covers it. @param {string} ref @param {number} x @param {number} y */
function aimThrough(ref, x, y) {
  const frame = held(ref);
  const place = () => onTop(viewportIn(frame), new DOMRect(x, y));
  const look = () => {
    const point = place();
    const hit = elementAt(point.x, point.y);
    return hit === frame ? { x: point.x, y: point.y } : { cover: hit ? describe(hit) : 'the edge of the window' };
  };
  if ('cover' in look()) frame.scrollIntoView({ block: y < frame.clientHeight / 2 ? 'start' : 'end', inline: 'center', behavior: 'instant' });
  if ('cover' in look()) scrollBy({ top: place().y - innerHeight / 2, behavior: 'instant' });
  return look();
}

/** @param {string} ref */
function aimKey(ref) {
  const el = held(ref);
  el.focus();
  armInput(el, ['keydown', 'keypress', 'keyup']);
}

expose({ aim, aimThrough, aimKey, inputStopped });
