import { ActionBarPrimitive, AssistantRuntimeProvider, ComposerPrimitive, MessagePrimitive, ThreadPrimitive, useLocalRuntime } from "@assistant-ui/react";
import { createRoot } from "react-dom/client";
import { growing, root } from "../backend.js";

const model = {
  async *run({ messages }) {
    for await (const text of growing(messages.at(-1).content[0].text)) yield { content: [{ type: "text", text }] };
  },
};

// Both roles are drawn by the one component.
const Message = () => (
  <MessagePrimitive.Root className="flex gap-2">
    <div className="rounded-xl px-4">
      <MessagePrimitive.Parts />
    </div>
    <ActionBarPrimitive.Root hideWhenRunning>
      <ActionBarPrimitive.Copy>Copy</ActionBarPrimitive.Copy>
    </ActionBarPrimitive.Root>
  </MessagePrimitive.Root>
);

const App = () => (
  <AssistantRuntimeProvider runtime={useLocalRuntime(model)}>
    <ThreadPrimitive.Root>
      <ThreadPrimitive.Viewport>
        <ThreadPrimitive.Messages components={{ Message }} />
        <ComposerPrimitive.Root>
          <ComposerPrimitive.Input />
          <ComposerPrimitive.Send>↑</ComposerPrimitive.Send>
          <ComposerPrimitive.Cancel>■</ComposerPrimitive.Cancel>
        </ComposerPrimitive.Root>
      </ThreadPrimitive.Viewport>
    </ThreadPrimitive.Root>
  </AssistantRuntimeProvider>
);
createRoot(root).render(<App />);
