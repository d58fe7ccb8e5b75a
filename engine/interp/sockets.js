// Runs in the page's own world. The protocol does not say whether a WebSocket
// closed in good order, so this finds the page's sockets as their messages are
// read, and passes their ends on to the probe. It changes nothing that they carry.
(() => {
  dispatchEvent(new Event('awa-sockets-off'));
  const original = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
  const read = original?.get;
  if (!read) return;
  /** @param {CloseEvent} event */
  const tell = ({ code }) => dispatchEvent(new CustomEvent('awa-socket-end', { detail: code }));
  Object.defineProperty(MessageEvent.prototype, 'data', {
    /** @this {MessageEvent} */
    get() {
      if (this.target instanceof WebSocket) this.target.addEventListener('close', tell);
      return read.call(this);
    },
  });
  addEventListener('awa-sockets-off', () => Object.defineProperty(MessageEvent.prototype, 'data', original), { once: true });
})();
