// The page's state: every name here can be used in a site's markup.
import { boot, site, staged } from "./boot.js";

/** @typedef {{name: string, label: string, id: string, uploading: boolean, failed: boolean}} Chip */

const models = staged.Models ?? site.models ?? [];
const storageKey = `choices-${boot.era}`;

/** @type {Partial<import("./types.js").Choices>} */
const remembered = JSON.parse(localStorage.getItem(storageKey) ?? "{}");

/**
 * @param {import("./types.js").Model} model
 * @returns {import("./types.js").Model & {chosen: boolean}}
 */
const row = (model) => ({
  id: model.name.toLowerCase().replaceAll(" ", "-"),
  locked: false,
  ...model,
  get chosen() {
    return state.model === model.name;
  },
});

export const state = {
  guest: Boolean(staged.Guest || site.quirks.guest),
  /** The site's stand-in for a composer still shows. */
  decoy: Boolean(site.quirks.decoyMs),
  /** The composer holds text. */
  filled: false,
  /** Send would work, were no reply being written. */
  ready: false,
  /** The stop control is live. */
  busy: false,
  conversation: boot.conversation,
  /** @type {import("./turn.js").Turn[]} */
  all: [],
  /** The exchanges that are drawn. */
  get turns() {
    return this.all.slice(-(staged.KeepTurns ?? site.quirks.keepTurns ?? Infinity));
  },
  /** @type {Chip[]} */
  files: [],
  get uploading() {
    return this.files.some((file) => file.uploading);
  },
  /** The name of the open menu, and of the open submenu. */
  menu: "",
  submenu: "",
  model: remembered.Model || (models[0]?.name ?? ""),
  get modelId() {
    return row({ name: this.model }).id;
  },
  models: models.filter((model) => !model.more).map(row),
  moreModels: models.filter((model) => model.more).map(row),
  think: Boolean(remembered.Think),
  search: Boolean(remembered.Search),
  temporary: Boolean(remembered.Temporary),
  /** The markup of a gate that shows beside the composer. */
  notice: "",
  /** The name of the gate on show. */
  gate: "",
};

/** Keeps the choices for the next page, as sites do. */
export function remember() {
  const Temporary = state.temporary && Boolean(site.quirks.stickyTemporary);
  localStorage.setItem(storageKey, JSON.stringify({ Model: state.model, Think: state.think, Search: state.search, Temporary }));
}

/** @type {(() => void)[]} */
export const views = [];

/** Brings the page up to date with the state. */
export function draw() {
  const now = () => views.forEach((update) => update());
  if (staged.PaintInFrames) requestAnimationFrame(now);
  else now();
}
