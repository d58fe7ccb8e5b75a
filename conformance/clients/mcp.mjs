// Usage: node mcp.mjs AWA PROMPT
// Asks through the official MCP client, and prints what it got as JSON.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, prompt] = process.argv.slice(2);
// The transport passes on a handful of variables, and DISPLAY is not one.
const env = Object.fromEntries(
  Object.entries(process.env).flatMap(([name, value]) => (name.startsWith("AWA_") && value ? [[name, value]] : [])),
);
const client = new Client({ name: "conformance", version: "1" });
/** @type {string[]} */
const errors = [];
client.onerror = (/** @type {Error} */ { message }) => {
  // The client handles a result ahead of the notices that it read together with it.
  if (!message.includes("progress notification for an unknown token")) errors.push(message);
};
await client.connect(new StdioClientTransport({ command, args: ["mcp", "--tools", "all", "--log-level", "debug"], env }));

// Once it has listed the tools, the client checks results against their schemas.
await client.listTools();
await client.callTool({ name: "list_sites" });
await client.callTool({ name: "route_task", arguments: { task: "Summarise this" } });
const refused = await client.callTool({ name: "ask_web_ai", arguments: { prompt: " " } });

let notices = 0;
const result = await client.callTool({ name: "ask_web_ai", arguments: { prompt, provider: "example" } }, undefined, {
  onprogress: () => notices++,
});
await client.close();
console.log(JSON.stringify({ result, refused, notices, errors }));
