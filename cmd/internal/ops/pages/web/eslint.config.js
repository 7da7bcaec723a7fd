import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

// link, in ../page.go, joins the modules of a page and knows only the plainest imports and exports.
const unlinkable = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ImportDeclaration[specifiers.length=0]",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > ClassDeclaration",
  "ExportNamedDeclaration > FunctionDeclaration[generator=true]",
  "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error", "max-len": ["error", 160] } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["common/**", "graph/**", "notebook/**"].map((folder) => `${folder}/*.js`),
    rules: {
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text from the repository must stay text." }))],
      "no-restricted-syntax": ["error", ...unlinkable],
    },
  },
  // `make lint` also runs this from the root of the repository, for the Node scripts in other folders.
  { files: ["test/*.js", "bench/*.js", "**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
