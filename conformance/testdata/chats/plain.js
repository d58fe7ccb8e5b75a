// Awkward pages, with no library. The query chooses how each is drawn and how its replies travel.
import { marked } from "marked";
import { pieces, root } from "./backend.js";

const options = new URLSearchParams(location.search);
const log = (what) => fetch(`/api/pressed?${what}`);

let place = root;
if (options.has("frame")) {
  root.innerHTML = '<iframe style="width:600px;height:500px"></iframe>';
  place = root.firstChild.contentDocument.body;
}
place.innerHTML = `
  <header><input placeholder="Search chats"><h1>New chat</h1></header>
  <div><div></div><div><textarea></textarea><button data-decoy="clear" hidden>×</button><button data-decoy="feedback">Send feedback</button></div></div>`;
const panel = place.lastElementChild;
const list = panel.firstElementChild;
const composer = place.querySelector("textarea");
for (const decoy of place.querySelectorAll("[data-decoy]")) decoy.onclick = () => log(decoy.dataset.decoy);
composer.oninput = () => (place.querySelector('[data-decoy="clear"]').hidden = !composer.value);
if (options.has("widget")) {
  panel.hidden = true;
  place.insertAdjacentHTML("beforeend", '<button aria-label="Open chat" style="position:fixed;right:9px;bottom:9px">?</button>');
  place.lastElementChild.onclick = () => (panel.hidden = !panel.hidden);
}

// Nothing but their order tells the two roles apart.
function add(who) {
  list.insertAdjacentHTML("beforeend", `<div class="row"><b>${who}</b><div class="bubble"><small>10:42</small></div></div>`);
  const bubble = list.lastElementChild.lastElementChild;
  return (html) => (bubble.innerHTML = `${html}<small>10:42</small>`);
}
add("Robot")("Hello! How can I help?");

const transports = {
  fetch: () => async (prompt, hear) => {
    for await (const piece of pieces(prompt)) hear(piece);
  },
  socket() {
    const socket = new WebSocket(`wss://${location.host}/api/socket`);
    return (prompt, hear) => {
      socket.onmessage = ({ data }) => hear(JSON.parse(data).text ?? "");
      socket.send(JSON.stringify({ prompt }));
    };
  },
  // Replies come on an event stream that was open all along.
  side() {
    const id = crypto.randomUUID();
    const source = new EventSource(`/api/side/${id}`);
    return (prompt, hear) => {
      source.onmessage = ({ data }) => hear(JSON.parse(data).text ?? "");
      fetch(`/api/side/${id}`, { method: "POST", body: JSON.stringify({ prompt }) });
    };
  },
  // The page makes up its replies, and shows no sign of their end.
  none() {
    const script = fetch("/api/script").then((response) => response.json());
    return async (prompt, hear) => {
      const { question, probe, long } = await script;
      for (const { Text, Pause } of prompt.includes(question) ? long : probe) {
        await new Promise((resolve) => setTimeout(resolve, Pause / 1e6));
        hear(Text);
      }
    };
  },
};
const ask = transports[options.get("by") ?? "fetch"]();

composer.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const prompt = composer.value;
  composer.value = "";
  place.querySelector("h1").textContent = prompt;
  add("Visitor")(marked.parseInline(prompt));
  const show = add("Robot");
  let text = options.has("echo") && !prompt.includes("tides") ? `${prompt}\n\n` : "";
  show("<i>typing…</i>");
  ask(prompt, (piece) => show(marked.parse((text += piece))));
};
