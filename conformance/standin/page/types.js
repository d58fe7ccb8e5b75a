// The shapes that the server and the page share. Go's Site and Page types
// document the fields.

/**
 * @typedef {object} Stream
 * @property {string} url
 * @property {string} [resume]
 * @property {"fetch" | "xhr" | "socket"} transport
 * @property {"sse" | "lines" | "connect" | "socket"} framing
 * @property {string} text
 * @property {string} [think]
 * @property {string} done
 * @property {string} [error]
 * @property {boolean} [abort]
 */

/**
 * @typedef {object} Gate
 * @property {"overlay" | "page" | "notice" | "reply" | "user" | "answer"} [at]
 * @property {string} [url]
 * @property {string} [title]
 * @property {string} html
 * @property {string} [words]
 * @property {boolean} [escape]
 */

/** @typedef {{name: string, id?: string, locked?: boolean, more?: boolean}} Model */

/**
 * @typedef {object} Markup
 * @property {string} url
 * @property {string} title
 * @property {string} page
 * @property {string} [chat]
 * @property {string} [provisional]
 * @property {string} [temporary]
 * @property {Model[]} [models]
 * @property {Stream} stream
 * @property {Record<string, string>} markdown
 * @property {Record<string, Gate>} gates
 * @property {Quirks} quirks
 */

/**
 * @typedef {object} Quirks
 * @property {boolean} [guest]
 * @property {boolean} [noEnter]
 * @property {boolean} [stickyTemporary]
 * @property {boolean} [sendWaitsForFiles]
 * @property {boolean} [reverseLines]
 * @property {number} [decoyMs]
 * @property {number} [settleMs]
 * @property {number} [cutAt]
 * @property {number} [refuseOver]
 * @property {number} [pasteChipOver]
 * @property {number} [drawnLines]
 * @property {number} [keepTurns]
 */

/**
 * Durations are in nanoseconds, as Go writes them.
 * @typedef {object} Staging
 * @property {string} [Gate]
 * @property {string} [GateOn]
 * @property {string[]} [HiddenGates]
 * @property {boolean} [Guest]
 * @property {number} [BlankFor]
 * @property {number} [DeadFor]
 * @property {boolean} [SwapOnInput]
 * @property {string} [Draft]
 * @property {boolean} [LateDraft]
 * @property {string[]} [DraftFiles]
 * @property {number} [CutAt]
 * @property {number} [RefuseOver]
 * @property {number} [ChipOver]
 * @property {number} [SendDelay]
 * @property {boolean} [TrustedOnly]
 * @property {boolean} [DeafSend]
 * @property {number} [TurnDelay]
 * @property {boolean} [TurnAsMarkdown]
 * @property {boolean} [PaintInFrames]
 * @property {number} [HistoryDelay]
 * @property {number} [KeepTurns]
 * @property {number} [IDDelay]
 * @property {string} [Sidebar]
 * @property {boolean} [DropTemporary]
 * @property {Model[]} [Models]
 * @property {number} [MenuDelay]
 * @property {boolean} [StuckControls]
 * @property {boolean} [ShortChips]
 * @property {boolean} [ImageInput]
 */

/** @typedef {{Model: string, Think: boolean, Search: boolean, Temporary: boolean}} Choices */

/** @typedef {{ID: string, Prompt: string, Answer: string, HTML: string}} Exchange */

/**
 * @typedef {object} Boot
 * @property {Markup} site
 * @property {Staging} staged
 * @property {string} era Changes when the site is reset.
 * @property {string} conversation
 * @property {Exchange[] | null} history
 * @property {string} gate The gate that lives at this address, if any.
 */

/**
 * One event of a reply.
 * @typedef {{cue: string, text?: string, ms?: number}} Cue
 */

/**
 * @typedef {object} Editor
 * @property {() => string} read The editor's own model of its text.
 * @property {(text: string) => void} write
 */

/** @typedef {(element: HTMLElement, changed: () => void) => Editor} MountEditor */

export {};
