// One exchange: a prompt and its reply. Its fields can be used in the markup
// inside x-each="turns".
import { staged } from "./boot.js";
import { render } from "./markdown.js";
import { state } from "./state.js";

export class Turn {
  /**
   * @param {string} prompt
   * @param {string} [id]
   */
  constructor(prompt, id) {
    this.prompt = prompt;
    this.promptHTML = staged.TurnAsMarkdown ? render(prompt, { codes: [], sources: [] }) : "";
    /** The reply's id, and the prompt's. */
    this.id = id ?? crypto.randomUUID();
    this.userId = [...this.id].reverse().join("");
    this.hex = this.id.replaceAll("-", "").slice(0, 16);
    this.index = state.all.length;
    this.userRow = 2 * this.index;
    this.replyRow = 2 * this.index + 1;
    this.replyNumber = 2 * this.index + 2;
    /** It was sent from this page, not loaded from history. */
    this.fresh = !id;
    /** The server has taken the prompt, so the reply's element exists. */
    this.started = Boolean(id);
    this.streaming = false;
    /** The finished mark shows. */
    this.done = Boolean(id);
    this.thinking = "";
    this.status = "";
    /** The markup of a gate in the reply, and of one in the user's row. */
    this.replyNotice = "";
    this.userNotice = "";
    /** A second candidate's markup. */
    this.rival = "";
    /** Where the reply goes on, when a Continue button shows. */
    this.resume = "";
    /** @type {{source: string, raw: string, html: string}[]} */
    this.blocks = [{ source: "", raw: "", html: "" }];
    /** @type {string[]} */
    this.codes = [];
    /** @type {import("./markdown.js").Found["sources"]} */
    this.sources = [];
    this.replyModel = state.model;
  }

  get last() {
    return state.all.at(-1) === this;
  }

  /** No word of the answer has come yet. */
  get waiting() {
    return this.streaming && !this.blocks[0]?.html;
  }

  get markdown() {
    return this.blocks.map((block) => block.source).join("\n\n");
  }

  /**
   * Adds to the last block.
   * @param {string} source Markdown.
   * @param {string} [raw] Markup that follows it.
   */
  add(source, raw = "") {
    const last = this.blocks.at(-1);
    if (!last) return;
    last.source += source;
    last.raw += raw;
    this.status = "";
    this.codes = [];
    this.sources = [];
    for (const block of this.blocks) block.html = render(block.source, this) + block.raw;
  }

  newBlock() {
    this.blocks.push({ source: "", raw: "", html: "" });
  }

  /** @param {string} source */
  replace(source) {
    this.blocks = [];
    this.newBlock();
    this.add(source);
  }
}
