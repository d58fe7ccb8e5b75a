// Bundles one page, given by its path, into the folder given second.
import { build } from "esbuild";

await build({
  entryPoints: [process.argv[2]],
  outdir: process.argv[3],
  bundle: true,
  format: "esm",
  jsx: "automatic",
  define: { "process.env.NODE_ENV": '"production"' },
  loader: Object.fromEntries([".svg", ".png", ".woff", ".woff2", ".ttf"].map((type) => [type, "dataurl"])),
  logLevel: "error",
});
