// Turns an answer's Markdown into the site's own markup. A part is a string
// in which {{name}} is escaped text and {{{name}}} is markup.
import { Marked, Renderer } from "marked";
import { site } from "./boot.js";

const lineHeight = 20;

/** @param {unknown} text */
const escape = (text) => String(text).replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

/**
 * @param {string} name
 * @param {Record<string, string | number | boolean>} values
 */
function part(name, values) {
  return (site.markdown[name] ?? "").replace(/\{\{\{(\w+)\}\}\}|\{\{(\w+)\}\}/g, (_, raw, text) =>
    raw ? String(values[raw] ?? "") : escape(values[text] ?? ""),
  );
}

/**
 * @param {string} code
 * @param {string} language
 * @param {number} n The block's place in the reply, for its Copy button.
 */
function codeBlock(code, language, n) {
  const all = code.split("\n");
  const drawn = all.slice(0, site.quirks.drawnLines).map((text, index) => ({
    text,
    nbsp: text.replaceAll(" ", "\u00a0"),
    index,
    number: index + 1,
    top: index * lineHeight,
  }));
  const lines = drawn.map((line) => part(!line.text && site.markdown.blankLine ? "blankLine" : "line", line));
  if (site.quirks.reverseLines) lines.reverse();
  const lang = language || (site.markdown.noLanguage ?? "");
  const missing = all.length - drawn.length;
  return part("code", {
    n,
    code,
    lang,
    Lang: lang.charAt(0).toUpperCase() + lang.slice(1),
    lines: lines.join(site.markdown.betweenLines ?? ""),
    gutter: drawn.map((line) => part("gutter", line)).join(""),
    gap: missing ? part("gap", { height: missing * lineHeight }) : "",
    height: all.length * lineHeight,
  });
}

/** @param {string} tex */
const formula = (tex) => ({ tex, glyphs: tex.replace(/[\\{}^_ ]/g, "") });

/** @typedef {{codes: string[], sources: {title: string, url: string, host: string}[]}} Found */

/** @type {Found} */
let found = { codes: [], sources: [] };

const marked = new Marked({
  extensions: [
    {
      name: "displayMath",
      level: "block",
      tokenizer(source) {
        const match = /^\$\$\s*([^$]+?)\s*\$\$(?:\n|$)/.exec(source);
        return match ? { type: "displayMath", raw: match[0], tex: match[1] } : undefined;
      },
      renderer: (token) => part("displayMath", { ...formula(token.tex), katex: part("katex", formula(token.tex)) }),
    },
    {
      name: "math",
      level: "inline",
      start: (source) => source.indexOf("$"),
      tokenizer(source) {
        const match = /^\$([^\s$](?:[^$\n]*[^\s$])?)\$(?!\d)/.exec(source);
        return match ? { type: "math", raw: match[0], tex: match[1] } : undefined;
      },
      renderer: (token) => part("math", { ...formula(token.tex), katex: part("katex", formula(token.tex)) }),
    },
  ],
  renderer: {
    html: ({ text }) => escape(text),
    code: ({ text, lang }) => codeBlock(text, lang ?? "", found.codes.push(text) - 1),
    codespan: ({ text }) => part("codespan", { text }),
    paragraph({ tokens }) {
      return part("paragraph", { html: this.parser.parseInline(tokens) });
    },
    strong({ tokens }) {
      return part("strong", { html: this.parser.parseInline(tokens) });
    },
    em({ tokens }) {
      return part("em", { html: this.parser.parseInline(tokens) });
    },
    link({ href, title, text, tokens }) {
      const values = { url: href, encoded: encodeURIComponent(href), html: this.parser.parseInline(tokens) };
      if (title !== "cite") return part("link", values);
      const source = { title: text, url: href, host: new URL(href).host };
      return part("cite", { ...values, ...source, number: found.sources.push(source) });
    },
    table(token) {
      const cells = (/** @type {string} */ name, /** @type {typeof token.header} */ row) =>
        row.map((cell) => part(name, { html: this.parser.parseInline(cell.tokens) })).join("");
      const grid = cells("gridHeader", token.header) + cells("gridCell", token.rows.flat());
      return part("table", { table: Renderer.prototype.table.call(this, token), grid });
    },
  },
});

/**
 * @param {string} markdown
 * @param {Found} into Receives the code and the sources.
 */
export function render(markdown, into) {
  found = into;
  return marked.parse(markdown, { async: false });
}
