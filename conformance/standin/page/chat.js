// Sends a prompt and plays its reply.
import { after, boot, report, site, staged } from "./boot.js";
import * as composer from "./composer.js";
import { dismiss, showGate } from "./gate.js";
import { render } from "./markdown.js";
import { draw, state } from "./state.js";
import { exchange } from "./stream.js";
import { Turn } from "./turn.js";
import { expand } from "./view.js";

/** @typedef {import("./view.js").Host} Host */

let control = new AbortController();
let gateOnSend = staged.GateOn === "send" ? staged.Gate : undefined;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string | undefined} address
 * @param {string} id
 */
function moveTo(address, id) {
  if (address && !state.temporary) history.replaceState(null, "", expand(address, [{ id }]));
}

/**
 * Plays a reply, or the rest of one, to its end.
 * @param {Turn} turn
 * @param {object} request
 * @param {Host} host
 */
async function play(turn, request, host) {
  let handover = "";
  let typingGap = 0;
  let painted = 0;
  let refused = false;

  /** @type {Record<string, (text: string, ms: number) => unknown>} */
  const cues = {
    start(id) {
      turn.started = true;
      if (!state.conversation) after(staged.IDDelay, () => moveTo(site.chat, id));
      state.conversation = id;
    },
    async text(text) {
      if (typingGap) await sleep(typingGap);
      turn.add(text);
    },
    think: (text) => (turn.thinking += text),
    status: (text) => (turn.status = text),
    block: () => turn.newBlock(),
    html: (html) => turn.add("", html),
    replace: (text) => turn.replace(text),
    rival: (text) => (turn.rival = render(text, { codes: [], sources: [] })),
    slow: (_, ms) => (typingGap = ms),
    stop: (shown) => (state.busy = Boolean(shown)),
    toolbar(shown) {
      turn.done = Boolean(shown);
      turn.streaming = !shown;
    },
    gate(name, ms) {
      showGate(name, host);
      if (ms) setTimeout(dismiss, ms);
    },
    receipt: (token) => report("receipt", token),
    refused: () => (refused = true),
    handover: (token) => (handover = token),
    continue: (token) => (turn.resume = token),
  };

  // Cues are shown in order, also where the page types more slowly than they come.
  let shown = Promise.resolve();
  const onCue = (/** @type {import("./types.js").Cue} */ { cue, text = "", ms = 0 }) => {
    shown = shown.then(async () => {
      await cues[cue]?.(text, ms);
      draw();
      if (cue === "text") painted = Date.now();
    });
  };

  Object.assign(turn, { streaming: true, done: false, resume: "" });
  state.busy = true;
  draw();
  for (let next = request; ; next = { resume: handover }, handover = "") {
    control = new AbortController();
    await exchange(next, onCue, control);
    await shown;
    if (!handover) break;
  }
  state.busy = false;
  if (site.quirks.settleMs) {
    draw();
    await sleep(site.quirks.settleMs);
  }
  // Pages show the toolbar under a reply that broke off, too.
  Object.assign(turn, { streaming: false, done: turn.started && !(refused && !turn.markdown), status: "" });
  draw();
  if (painted) report("painted", turn.id, painted);
}

/** @param {Host} host */
export function send(host) {
  if (!state.ready || state.busy || staged.DeafSend) return;
  if (site.quirks.sendWaitsForFiles && state.uploading) return;
  if (gateOnSend) {
    showGate(gateOnSend, host);
    gateOnSend = undefined;
    return;
  }
  const turn = new Turn(composer.read());
  const { conversation, temporary, model, think, search } = state;
  const files = state.files.map((file) => file.id).filter(Boolean);
  const request = { era: boot.era, id: turn.id, text: turn.prompt, conversation, temporary, model, think, search, files };
  state.files = [];
  composer.write("");
  if (!conversation) moveTo(site.provisional, String(Date.now()));
  after(staged.TurnDelay, () => {
    state.all.push(turn);
    draw();
  });
  play(turn, request, host);
}

export function stop() {
  if (state.busy) control.abort();
}

/**
 * Goes on with a reply that shows a Continue button.
 * @param {Host} host
 */
export function resume(host) {
  const turn = state.all.at(-1);
  if (turn?.resume) play(turn, { resume: turn.resume }, host);
}

/** Draws the conversation's earlier exchanges. */
export function loadHistory() {
  for (const { ID, Prompt, Answer, HTML } of boot.history ?? []) {
    const turn = new Turn(Prompt, ID);
    turn.add(Answer, HTML);
    state.all.splice(state.all.filter((earlier) => !earlier.fresh).length, 0, turn);
  }
  draw();
}
