// Carries a reply over the site's own transport and framing.
import { site } from "./boot.js";

/** @typedef {import("./types.js").Cue} Cue */

const { stream } = site;

/**
 * @param {string} frame
 * @returns {Cue | undefined}
 */
function decode(frame) {
  if (frame.startsWith(":")) return JSON.parse(frame.slice(1));
  if (frame === stream.done) return { cue: "done" };
  if (frame === stream.error) return { cue: "failed" };
  for (const [cue, shape] of Object.entries({ text: stream.text, think: stream.think })) {
    const [before = "", behind = ""] = shape?.split("{{text}}") ?? [];
    if (shape && frame.startsWith(before) && frame.endsWith(behind)) {
      return { cue, text: JSON.parse(frame.slice(before.length, frame.length - behind.length)) };
    }
  }
  return undefined;
}

/**
 * Returns a function that takes text as it arrives and passes on whole frames.
 * @param {(frame: string) => void} onFrame
 */
function splitText(onFrame) {
  let rest = "";
  return (/** @type {string} */ text) => {
    const frames = (rest + text).split(stream.framing === "sse" ? "\n\n" : "\n");
    rest = frames.pop() ?? "";
    frames.forEach(onFrame);
  };
}

/**
 * The same for bytes. A Connect message has a flag byte and a 32-bit length.
 * @param {(frame: string) => void} onFrame
 * @returns {(bytes: Uint8Array) => void}
 */
function splitBytes(onFrame) {
  const decoder = new TextDecoder();
  if (stream.framing !== "connect") {
    const feed = splitText(onFrame);
    return (bytes) => feed(decoder.decode(bytes, { stream: true }));
  }
  let rest = new Uint8Array();
  return (bytes) => {
    const joined = new Uint8Array(rest.length + bytes.length);
    joined.set(rest);
    joined.set(bytes, rest.length);
    rest = joined;
    while (rest.length >= 5) {
      const end = 5 + new DataView(rest.buffer, rest.byteOffset).getUint32(1);
      if (rest.length < end) return;
      onFrame(decoder.decode(rest.subarray(5, end)));
      rest = rest.subarray(end);
    }
  };
}

/** @typedef {(url: string, body: string, onFrame: (frame: string) => void, signal: AbortSignal) => Promise<void>} Transport */

/** @type {Transport} */
async function overFetch(url, body, onFrame, signal) {
  const response = await fetch(url, { method: "POST", body, signal });
  const feed = splitBytes(onFrame);
  const reader = response.body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) feed(read.value);
}

/** @type {Transport} */
function overXHR(url, body, onFrame, signal) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    const feed = splitText(onFrame);
    let seen = 0;
    request.onprogress = request.onload = () => {
      const text = request.responseText.slice(seen);
      seen += text.length;
      feed(text);
    };
    request.onloadend = () => resolve();
    signal.onabort = () => request.abort();
    request.open("POST", url);
    request.send(body);
  });
}

/** @type {Promise<WebSocket> | undefined} */
let socket;

/** Opens the site's socket, which outlives each reply. */
export function connect() {
  socket ??= new Promise((resolve, reject) => {
    const opening = new WebSocket(new URL(stream.url, location.href));
    opening.onopen = () => resolve(opening);
    opening.addEventListener("close", () => {
      socket = undefined;
      reject(new Error("the socket closed"));
    });
  });
  return socket;
}

/** @type {Transport} */
async function overSocket(_, body, onFrame, signal) {
  const open = await connect();
  await new Promise((resolve) => {
    open.onclose = resolve;
    signal.onabort = () => open.close();
    open.onmessage = ({ data }) => {
      onFrame(data);
      if (["done", "failed", "refused", "continue", "handover"].includes(decode(data)?.cue ?? "")) resolve(undefined);
    };
    open.send(body);
  });
}

/**
 * Sends a request, and resolves when its reply ends in any way.
 * @param {{resume?: string}} request
 * @param {(cue: Cue) => void} onCue
 * @param {AbortController} control
 */
export async function exchange(request, onCue, control) {
  const transport = { fetch: overFetch, xhr: overXHR, socket: overSocket }[stream.transport];
  const onFrame = (/** @type {string} */ frame) => {
    const cue = decode(frame);
    if (cue) onCue(cue);
    if (cue?.cue === "done" && stream.abort) control.abort();
  };
  const url = (request.resume && stream.resume) || stream.url;
  await transport(url, JSON.stringify(request), onFrame, control.signal).catch(() => {});
}
