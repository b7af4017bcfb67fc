import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  // tsc checks these names against Foundry's own types.
  { files: ["js-client/foundry/**"], rules: { "no-undef": "off" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
