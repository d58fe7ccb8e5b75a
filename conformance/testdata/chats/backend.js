// What the pages share: ways to hear the test's backend, which streams and pauses.

/** Yields the pieces of the reply to a prompt. */
export async function* pieces(prompt) {
  const response = await fetch("/api/text", { method: "POST", body: JSON.stringify({ prompt }) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
}

/** Yields the reply as it grows. */
export async function* growing(prompt) {
  let text = "";
  for await (const piece of pieces(prompt)) yield (text += piece);
}

export const root = document.getElementById("root");
