import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      curly: "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 100 }],
    },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["test/**/*.ts"], extends: ts.configs.recommended },
  {
    files: ["src/**/*.ts"],
    extends: ts.configs.recommendedTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
);
