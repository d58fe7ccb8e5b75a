// Usage: node openai.mjs, with OPENAI_BASE_URL and OPENAI_API_KEY set.
// Asks through OpenAI's own client, and prints what it got as JSON.
import OpenAI from "openai";

if (!process.env.OPENAI_BASE_URL) throw new Error("OPENAI_BASE_URL must name awa serve");
const openai = new OpenAI();

/** @param {string} content */
const chat = (content) => ({ model: "duckai", messages: [{ role: /** @type {const} */ ("user"), content }] });

/** @param {Promise<unknown>} request */
const failure = (request) =>
  request.then(
    () => "no error",
    (error) => `${error.constructor.name} ${error.code}`,
  );

let dropped = false;
/**
 * Loses the first connection once the answer has begun.
 * @param {string | URL | Request} url
 * @param {RequestInit} [options]
 */
async function dropOnce(url, options) {
  const response = await fetch(url, options);
  if (dropped) return response;
  dropped = true;
  await response.body?.cancel();
  throw new TypeError("fetch failed");
}

const models = (await openai.models.list()).data.map((model) => model.id);
const whole = await openai.chat.completions.create(chat("whole"));
const streamed = await openai.chat.completions.stream(chat("streamed")).finalContent();
const retried = await new OpenAI({ fetch: dropOnce }).chat.completions.stream(chat("dropped")).finalContent();
const broken = await failure(openai.chat.completions.create(chat("broken")));
const brokenStream = await failure(openai.chat.completions.stream(chat("broken stream")).finalContent());

console.log(
  JSON.stringify({
    models,
    whole: whole.choices[0].message.content,
    streamed,
    retried,
    broken,
    brokenStream,
  }),
);
