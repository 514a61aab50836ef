import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist", "**/generated", "test-results"]),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  ts.configs.stylisticTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-syntax": [
        "error",
        ...["JSXText", "JSXAttribute[name.name=/label|title|placeholder/] > Literal"].map(
          (node) => ({
            selector: `${node}[value=/[A-Za-z]{2}/]:not([value="Pentad"])`,
            message: "Text comes from the catalogues in src/locales.",
          }),
        ),
      ],
      // The type checker knows the globals better.
      "no-undef": "off",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
);
