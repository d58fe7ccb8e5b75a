// The one application behind every stand-in site.
import { after, boot, report, site, staged } from "./boot.js";
import * as chat from "./chat.js";
import { useComposer } from "./composer.js";
import { upload, useFileInput } from "./files.js";
import { dismiss, hideGate, showGate } from "./gate.js";
import { draw, remember, state, views } from "./state.js";
import { connect } from "./stream.js";
import { bind, lookup, parse } from "./view.js";

/** @typedef {import("./view.js").Scope} Scope */

const systemCopy = navigator.clipboard.writeText;

/** @param {unknown} text */
function copy(text) {
  if (navigator.clipboard.writeText === systemCopy && String(systemCopy).includes("[native code]")) report("clipboard");
  navigator.clipboard.writeText(String(text)).catch(() => {});
}

/**
 * @param {string} name think, search or temporary
 * @param {boolean} on
 */
function choose(name, on) {
  state.menu = state.submenu = "";
  if (staged.StuckControls || (name === "temporary" && staged.DropTemporary)) return;
  Reflect.set(state, name, on);
  remember();
  if (name === "temporary" && site.temporary) history.replaceState(null, "", on ? site.temporary : site.url);
}

/** Takes the temporary mode from the address, where the site keeps it there. */
function readAddress() {
  if (!site.temporary) return;
  const flagged = location.href.startsWith(new URL(site.temporary, site.url).href);
  if (flagged && (staged.DropTemporary || state.guest)) history.replaceState(null, "", site.url);
  else state.temporary ||= flagged;
}

/**
 * Runs the site with an editor.
 * @param {import("./types.js").MountEditor} mountEditor
 */
export function run(mountEditor) {
  /** @type {Record<string, (argument: string, scope: Scope) => unknown>} */
  const actions = {
    send: () => chat.send(host),
    stop: chat.stop,
    sendOrStop: () => (state.busy ? chat.stop() : chat.send(host)),
    continue: () => chat.resume(host),
    dismiss,
    copy: (_, scope) => copy(lookup(scope, "markdown")),
    copyCode: (n, scope) => copy(/** @type {string[]} */ (lookup(scope, "codes"))[Number(n)]),
    toggle: (name) => choose(name, !Reflect.get(state, name)),
    on: (name) => choose(name, true),
    off: (name) => choose(name, false),
    menu(name) {
      const next = state.menu === name ? "" : name;
      state.submenu = "";
      after(next ? staged.MenuDelay : 0, () => {
        state.menu = next;
        draw();
      });
    },
    submenu: (name) => (state.submenu = name),
    pick(_, scope) {
      if (lookup(scope, "locked")) return;
      state.menu = state.submenu = "";
      if (!staged.StuckControls) state.model = String(lookup(scope, "name"));
      remember();
    },
    remove: (_, scope) => (state.files = state.files.filter((file) => !scope.includes(file))),
  };

  /** @type {import("./view.js").Host} */
  const host = {
    act(action, scope, event) {
      event.preventDefault();
      if (staged.TrustedOnly && !event.isTrusted) return;
      const [verb = "", argument = ""] = action.split(":");
      actions[verb]?.(argument, scope);
      draw();
      report("click", action);
    },
    use(name, element) {
      if (element instanceof HTMLInputElement && name === "files") useFileInput(element);
      if (name !== "editor") return;
      useComposer(element, mountEditor, {
        typed: () => stageGate("input"),
        enter: (event) => host.act("send", [], event),
      });
    },
  };

  /** @param {string} moment */
  function stageGate(moment) {
    const { Gate, GateOn = "load" } = staged;
    if (Gate && GateOn === moment) showGate(Gate, host);
  }

  function start() {
    readAddress();
    const page = parse(`<aside>${staged.Sidebar ?? ""}</aside>${site.page}`);
    const update = bind(page, [state], host);
    update();
    views.push(update);
    document.body.append(page);
    staged.HiddenGates?.forEach(hideGate);
    staged.DraftFiles?.forEach((name) => upload(new File(["left over"], name, { type: "text/plain" })));
    after(staged.HistoryDelay, chat.loadHistory);
    after((site.quirks.decoyMs ?? 0) * 1e6, () => {
      state.decoy = false;
      draw();
    });
    if (site.stream.transport === "socket") connect().catch(() => {});
    stageGate("load");
    report("ready");
  }

  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    state.menu = state.submenu = "";
    draw();
  });
  if (boot.gate) showGate(boot.gate, host);
  else after(staged.BlankFor, start);
}
