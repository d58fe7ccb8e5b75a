// Runs in the page's own world, on the value of a user's expression.

/**
 * Awaits a value, calls it if it is a function, and writes it as JSON.
 * @this {unknown}
 */
async function evaluatedJSON() {
  const result = await (typeof this === 'function' ? this() : this);
  const json = JSON.stringify(result, (_key, value) => {
    if (typeof value === 'bigint') return String(value);
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set || value instanceof NodeList || value instanceof HTMLCollection || value instanceof DOMTokenList) return [...value];
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Element) return `<${value.localName}${value.id ? ` id="${value.id}"` : ''}>`;
    return value instanceof Node ? value.nodeName : value;
  });
  // Strict parsers refuse half of a surrogate pair, the only thing escaped this way.
  return json?.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) => (escape.length === 2 ? escape : '\ufffd')) ?? 'null';
}
