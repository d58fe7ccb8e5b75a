// Lexical, set up for plain text.
import { registerPlainText } from "@lexical/plain-text";
import { $createParagraphNode, $getRoot, createEditor } from "lexical";
import { run } from "../app.js";

run((element, changed) => {
  const editor = createEditor({ namespace: "composer" });
  editor.setRootElement(element);
  registerPlainText(editor);
  editor.update(() => $getRoot().append($createParagraphNode()), { discrete: true });
  editor.registerTextContentListener(changed);
  return {
    read: () => editor.getEditorState().read(() => $getRoot().getTextContent()),
    write(text) {
      editor.update(() => {
        const paragraph = $createParagraphNode();
        $getRoot().clear().append(paragraph);
        paragraph.select().insertRawText(text);
      });
    },
  };
});
