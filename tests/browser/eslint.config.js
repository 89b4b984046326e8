import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["runtime/player/web/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // Some of their functions are sent into the page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
