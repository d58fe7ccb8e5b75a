import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bin/", "dist/", "**/node_modules/", "**/.cache/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-implied-eval": "error",
    },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    // Scripts in a page share top-level names across files. ESLint sees one
    // file at a time, so tsc is what finds an undefined name.
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-undef": "off",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }],
    },
  },
  { files: ["engine/**/*.js", "sites/**/*.js"], languageOptions: { sourceType: "script" } },
];
