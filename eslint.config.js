import js from "@eslint/js";
import globals from "globals";

const SHIPPED = ["codecs/**", "host/js/**", "tools/demo/**"];

export default [
  { ignores: ["bazel-*/"] },
  js.configs.recommended,
  { ignores: SHIPPED, languageOptions: { globals: globals.node } },
  { files: [...SHIPPED, "test/js/{browser,demo.test}.js", "test/js/bundled/app*.js"], languageOptions: { globals: globals.browser } },
  { files: ["codecs/js/esbuild/**"], languageOptions: { globals: globals.node } },
];
