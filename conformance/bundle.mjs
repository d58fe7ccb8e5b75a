// Bundles the stand-in's page runtime, once for each editor.
import { build } from "esbuild";

await build({
  entryPoints: ["standin/page/editors/*.js"],
  outdir: ".cache/page",
  bundle: true,
  minify: true,
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "warning",
});
