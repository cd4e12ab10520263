// Holds the site to its oldest browsers, the `browserslist` in package.json. Biome does all other linting.
// Anything that some browser lacked at the end of 2022 is refused, unless a list below says why it is safe.
import css from "@eslint/css";
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";
import compat from "eslint-plugin-compat";

const YEAR = 2022;

const SCRIPT_FEATURES = [
  // The oldest browsers have these, though another got them after 2022.
  "abortsignal-timeout",
  "aria-attribute-reflection",
  "array-by-copy",
  "autofocus",
  // Every browser has the parts that the site uses.
  "execcommand",
  "keyboard-events",
  "web-audio",
];

const STYLE_FEATURES = {
  allowAtRules: ["container"],
  allowSelectors: ["has", "marker"],
  allowUnits: ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
  allowProperties: [
    // The oldest browsers have these, and the selectors, units and rules above, at least as far as they are used.
    "accent-color",
    "container",
    "container-type",
    "outline",
    "overscroll-behavior",
    "user-select",
    // Only polish is lost where these are ignored.
    "forced-color-adjust",
    "text-wrap",
  ],
};

/** For what the plugins have no check. */
const refuse = (selectors) => [
  "error",
  ...Object.entries(selectors).map(([what, selector]) => ({ selector, message: `iOS 16.0 lacks ${what}.` })),
];

export default [
  {
    files: ["site/**/*.js"],
    // Types tell whose method is called.
    languageOptions: { parser, parserOptions: { projectService: true } },
    plugins: { baseline, compat },
    settings: { lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "baseline/use-baseline": [
        "error",
        {
          available: YEAR,
          includeWebApis: { preset: "type-aware" },
          includeJsBuiltins: { preset: "type-aware" },
          ignoreFeatures: SCRIPT_FEATURES,
        },
      ],
      "no-restricted-syntax": refuse({
        "static blocks": "StaticBlock",
        "the flag v": "Literal[regex.flags=/v/]",
        "import attributes": "ImportAttribute",
        "import maps": ":matches(ImportDeclaration, ImportExpression) > Literal.source[value=/^[^.]/]",
        popovers: "Property[key.name=/^popover/]",
      }),
    },
  },
  {
    files: ["site/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", { available: YEAR, ...STYLE_FEATURES }],
      "no-restricted-syntax": refuse({
        nesting: "Rule :matches(Rule, Atrule)",
        "ranges in media queries": "Atrule[name=media] > AtrulePrelude FeatureRange",
        "this colour function": "Declaration > Raw[value=/color-mix|light-dark/], Function > Identifier[name=from]",
        "user-select without its prefix":
          "Block:has(> [property=user-select]):not(:has(> [property=-webkit-user-select]))",
      }),
    },
  },
];
