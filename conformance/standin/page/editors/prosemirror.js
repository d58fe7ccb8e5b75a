// ProseMirror, with a paragraph for each line.
import { baseKeymap, splitBlock } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { Schema } from "prosemirror-model";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { run } from "../app.js";

const schema = new Schema({
  nodes: {
    doc: { content: "paragraph+" },
    paragraph: { content: "inline*", parseDOM: [{ tag: "p" }], toDOM: () => ["p", 0] },
    hardBreak: { group: "inline", inline: true, parseDOM: [{ tag: "br" }], toDOM: () => ["br"] },
    text: { group: "inline" },
  },
});

run((element, changed) => {
  const view = new EditorView(
    { mount: element },
    {
      state: EditorState.create({ schema, plugins: [keymap({ ...baseKeymap, "Shift-Enter": splitBlock })] }),
      dispatchTransaction(transaction) {
        view.updateState(view.state.apply(transaction));
        if (transaction.docChanged) changed();
      },
    },
  );
  return {
    read: () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n", "\n"),
    write(text) {
      const lines = text.split("\n").map((line) => schema.node("paragraph", null, line ? schema.text(line) : undefined));
      view.dispatch(view.state.tr.replaceWith(0, view.state.doc.content.size, lines));
    },
  };
});
