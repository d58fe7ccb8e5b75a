// What the server told this page, and the way to tell it something back.

/** @type {import("./types.js").Boot} */
export const boot = Reflect.get(window, "standin");
Reflect.deleteProperty(window, "standin");

export const { site, staged } = boot;

/**
 * Adds an event to the server's record.
 * @param {string} kind
 * @param {string} [name]
 * @param {number} [at] Milliseconds since the epoch.
 */
export function report(kind, name = "", at = Date.now()) {
  const body = JSON.stringify({ era: boot.era, kind, name, at });
  fetch("/-/event", { method: "POST", body, keepalive: true }).catch(() => {});
}

/**
 * Runs a function after a staged duration, or at once if there is none.
 * @param {number | undefined} nanoseconds
 * @param {() => void} run
 */
export function after(nanoseconds, run) {
  if (nanoseconds) setTimeout(run, nanoseconds / 1e6);
  else run();
}
