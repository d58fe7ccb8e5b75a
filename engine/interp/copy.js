// Runs in the page's own world. For a moment it stands in for the clipboard,
// and resolves `text` with what the page would have written there.
(() => {
  const { writeText, write } = Clipboard.prototype;
  const { execCommand } = Document.prototype;
  /** @type {Promise<string>} */
  const text = new Promise((resolve) => {
    Clipboard.prototype.writeText = async (/** @type {string} */ value) => resolve(String(value));
    Clipboard.prototype.write = async (/** @type {ClipboardItems} */ items) => resolve(await (await items[0].getType('text/plain')).text());
    /** @param {string} command @param {[boolean?, string?]} rest */
    Document.prototype.execCommand = function (command, ...rest) {
      if (command.toLowerCase() !== 'copy') return execCommand.call(this, command, ...rest);
      const clipboardData = new DataTransfer();
      const source = /** @type {HTMLTextAreaElement} */ (this.activeElement);
      const selected = String(this.getSelection());
      (this.getSelection()?.anchorNode ?? source).dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true }));
      resolve(clipboardData.getData('text/plain') || (source.localName === 'textarea' ? source.value : selected));
      return true;
    };
    setTimeout(() => resolve(''), 3000);
  });
  return {
    text: text.finally(() => {
      Object.assign(Clipboard.prototype, { writeText, write });
      Document.prototype.execCommand = execCommand;
    }),
  };
})();
