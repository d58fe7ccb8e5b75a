// Draws a site's markup from the page's state. The directives are removed as
// they are read, so the live page holds nothing but the site's own markup.
//
//   {{name}}               in text or an attribute: the value
//   {{cond ? yes : no}}    one of two names or, failing that, texts
//   x-if="a && !b || c=v"  present while the condition holds
//   x-each="list"          once for each item, whose fields come into scope
//   x-attr="name: cond; …" an empty attribute, present while cond holds
//   x-class="name: cond; …"
//   x-html="name"          the value as markup
//   x-on="verb:argument"   an action on click; x-press acts on pointerdown
//   x-use="name"           hands the element to the runtime
//
// A <template> with x-if or x-each stands for its children.

/** @typedef {object[]} Scope Innermost first. */
/** @typedef {() => void} Update */

/**
 * @typedef {object} Host
 * @property {(action: string, scope: Scope, event: Event) => void} act
 * @property {(name: string, element: HTMLElement) => void} use
 */

/** @type {{createHTML(html: string): string} | undefined} */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("app", {
  createHTML: (/** @type {string} */ html) => html,
});

/** @param {string} html */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = policy ? policy.createHTML(html) : html;
  return document.importNode(template.content, true);
}

/**
 * @param {Scope} scope
 * @param {string} name
 * @returns {unknown}
 */
export function lookup(scope, name) {
  const owner = scope.find((object) => name in object);
  return owner && Reflect.get(owner, name);
}

/**
 * @param {string} text
 * @param {Scope} scope
 */
export function expand(text, scope) {
  return text.replace(/\{\{(?:(\w+)|([^?}]+) \? ([^:}]*) : ([^}]*))\}\}/g, (_, name, condition, yes, no) => {
    if (name) return String(lookup(scope, name) ?? "");
    const chosen = holds(condition, scope) ? yes : no;
    return String(lookup(scope, chosen) ?? chosen);
  });
}

/**
 * @param {string} condition
 * @param {Scope} scope
 */
function holds(condition, scope) {
  const term = (/** @type {string} */ source) => {
    const [name = "", wanted] = source.trim().replace("!", "").split("=");
    const value = lookup(scope, name);
    const truth = wanted === undefined ? Boolean(Array.isArray(value) ? value.length : value) : value === wanted;
    return truth !== source.includes("!");
  };
  return condition.split("||").some((all) => all.split("&&").every(term));
}

/**
 * @param {Element} element
 * @param {string} directive
 */
function take(element, directive) {
  const value = element.getAttribute(directive);
  element.removeAttribute(directive);
  return value;
}

/**
 * Calls apply whenever the value differs from the last one.
 * @template T
 * @param {() => T} value
 * @param {(value: T) => void} apply
 * @returns {Update}
 */
function watch(value, apply) {
  /** @type {T | undefined} */
  let last;
  return () => {
    const now = value();
    if (now !== last) apply((last = now));
  };
}

/**
 * Keeps one copy of an element for each item.
 * @param {Element} element
 * @param {() => object[]} items
 * @param {Scope} scope
 * @param {Host} host
 * @returns {Update}
 */
function repeat(element, items, scope, host) {
  const end = document.createTextNode("");
  element.replaceWith(end);
  /** @type {Map<object, {first: Text, last: Text, update: Update}>} */
  const copies = new Map();
  return () => {
    const wanted = items();
    for (const [item, copy] of copies) {
      if (wanted.includes(item)) continue;
      while (copy.first.nextSibling !== copy.last) copy.first.nextSibling?.remove();
      copy.first.remove();
      copy.last.remove();
      copies.delete(item);
    }
    let next = end;
    for (const item of [...wanted].reverse()) {
      let copy = copies.get(item);
      if (copy) copy.update();
      else {
        const nodes = document.createDocumentFragment();
        nodes.append(document.importNode(element instanceof HTMLTemplateElement ? element.content : element, true));
        copy = { update: bind(nodes, [item, ...scope], host), first: new Text(), last: new Text() };
        copy.update();
        next.before(copy.first, nodes, copy.last);
        copies.set(item, copy);
      }
      next = copy.first;
    }
  };
}

/**
 * @param {Element} element
 * @param {Scope} scope
 * @param {Host} host
 */
function listen(element, scope, host) {
  for (const [directive, type] of Object.entries({ "x-on": "click", "x-press": "pointerdown" })) {
    const action = take(element, directive);
    if (action) element.addEventListener(type, (event) => host.act(action, scope, event));
  }
}

/**
 * @param {Element} element
 * @param {Scope} scope
 * @param {Host} host
 * @returns {Update[]}
 */
function bindElement(element, scope, host) {
  const list = take(element, "x-each");
  if (list) return [repeat(element, () => /** @type {object[]} */ (lookup(scope, list) ?? []), scope, host)];
  const condition = take(element, "x-if");
  if (condition) {
    const once = [{}];
    return [repeat(element, () => (holds(condition, scope) ? once : []), scope, host)];
  }

  const updates = [bind(element, scope, host)];
  listen(element, scope, host);
  for (const directive of ["x-attr", "x-class"]) {
    for (const rule of take(element, directive)?.split(";") ?? []) {
      const [name = "", when = ""] = rule.trim().split(": ");
      const apply = (/** @type {boolean} */ on) =>
        directive === "x-attr" ? element.toggleAttribute(name, on) : element.classList.toggle(name, on);
      updates.push(watch(() => holds(when, scope), apply));
    }
  }
  for (const { name, value } of element.attributes) {
    if (value.includes("{{")) updates.push(watch(() => expand(value, scope), (text) => element.setAttribute(name, text)));
  }
  const html = take(element, "x-html");
  if (html) {
    const draw = (/** @type {string} */ markup) => {
      const nodes = parse(markup);
      for (const control of nodes.querySelectorAll("[x-on]")) listen(control, scope, host);
      element.replaceChildren(nodes);
    };
    updates.push(watch(() => String(lookup(scope, html) ?? ""), draw));
  }
  const use = take(element, "x-use");
  if (use) host.use(use, /** @type {HTMLElement} */ (element));
  return updates;
}

/**
 * Binds the children of a node, and returns what brings them up to date.
 * @param {Node} parent
 * @param {Scope} scope
 * @param {Host} host
 * @returns {Update}
 */
export function bind(parent, scope, host) {
  /** @type {Update[]} */
  const updates = [];
  for (const node of [...parent.childNodes]) {
    const source = node.nodeValue ?? "";
    if (node instanceof Element) updates.push(...bindElement(node, scope, host));
    else if (/^\s*\n\s*$/.test(source)) node.remove();
    else if (source.includes("{{")) updates.push(watch(() => expand(source, scope), (text) => (node.nodeValue = text)));
  }
  return () => updates.forEach((update) => update());
}
