// Shows walls, challenges, limits, errors and dialogs where the site puts them.
import { report, site } from "./boot.js";
import { draw, state } from "./state.js";
import { bind, expand, parse } from "./view.js";

/** @param {import("./types.js").Gate} gate */
const markup = (gate) => expand(gate.html, [gate]);

/** @type {HTMLElement | undefined} */
let layer;

/** Removes the gate, as its own button or the site's timer would. */
export function dismiss() {
  layer?.remove();
  state.gate = state.notice = "";
  draw();
}

/**
 * @param {string} name
 * @param {import("./view.js").Host} host
 */
export function showGate(name, host) {
  const gate = site.gates[name];
  if (!gate) throw new Error(`the site has no gate "${name}"`);
  if (gate.url && location.href !== new URL(gate.url, site.url).href) {
    location.replace(new URL(gate.url, site.url));
    return;
  }
  const turn = state.all.at(-1);
  state.gate = name;
  if (gate.title) document.title = gate.title;
  if (gate.at === "notice") state.notice = markup(gate);
  else if (gate.at === "answer" && turn) {
    turn.replace(gate.words ?? "");
    turn.started = true;
  } else if (gate.at === "user" && turn) turn.userNotice = markup(gate);
  else if (gate.at === "reply" && turn) {
    turn.replyNotice = markup(gate);
    turn.started = true;
  } else {
    layer = document.createElement("div");
    layer.append(parse(markup(gate)));
    bind(layer, [state], host)();
    if (gate.at === "page" || gate.url) document.body.replaceChildren(layer);
    else {
      layer.className = "layer";
      document.body.append(layer);
    }
  }
  draw();
  report("gate", name);
}

/**
 * Puts a gate's markup on the page without showing it.
 * @param {string} name
 */
export function hideGate(name) {
  const gate = site.gates[name];
  if (!gate) return;
  const holder = document.createElement("div");
  holder.style.display = "none";
  holder.append(parse(markup(gate)));
  bind(holder, [state], { act() {}, use() {} })();
  document.body.append(holder);
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    (event) => {
      if (event.target instanceof Node && layer?.contains(event.target)) report("touch", state.gate);
      if (event instanceof KeyboardEvent && event.key === "Escape" && site.gates[state.gate]?.escape) dismiss();
    },
    true,
  );
}
