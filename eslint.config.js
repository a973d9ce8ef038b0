import js from "@eslint/js";
import browserData from "@mdn/browser-compat-data/forLegacyNode";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

// These share their names with the methods of arrays. tsc, which knows the types, refuses them.
const ITERATOR_HELPERS = Object.keys(esx.rules)
  .filter((rule) => rule.startsWith("no-iterator-prototype-"))
  .map((rule) => `es-x/${rule}`);

function isInEveryBrowser({ __compat: { support } }) {
  return browserslist().every((browser) => {
    const [name, version] = browser.replace("ios_saf", "safari_ios").split(" ");
    return [support[name]].flat().some((each) => parseFloat(each.version_added) <= parseFloat(version));
  });
}

// The compat plugin overlooks static methods, such as AbortSignal.timeout.
const NEW_STATICS = Object.entries(browserData.api).flatMap(([object, members]) =>
  Object.keys(members)
    .filter((member) => member.endsWith("_static") && !isInEveryBrowser(members[member]))
    .map((member) => ({ object, property: member.replace("_static", ""), message: "A listed browser has none." })),
);

export default [
  { ignores: [".venv", "data", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Players' text stays text.
      "no-restricted-syntax": [
        "error",
        "AssignmentExpression > MemberExpression.left[property.name=/^(inner|outer)HTML$/]",
        "CallExpression[callee.property.name='insertAdjacentHTML']",
      ],
    },
  },
  // Holds the scripts to the browserslist in package.json.
  {
    files: ["pages/static/js/**"],
    plugins: { compat, "es-x": esx },
    settings: { "es-x": { aggressive: true } },
    rules: {
      "compat/compat": "error",
      // Safari 15.4 speaks ES2022, give or take these.
      ...esx.configs["flat/restrict-to-es2022"].rules,
      ...Object.fromEntries(ITERATOR_HELPERS.map((rule) => [rule, ["error", { aggressive: false }]])),
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": [
        "error",
        ...NEW_STATICS,
        ...["locks", "randomUUID", "subtle"].map((property) => ({ property, message: "Plain HTTP has none." })),
        ...["checkVisibility", "requestSubmit", "showPicker", "showPopover", "startViewTransition"].map((property) => ({
          property,
          message: "Safari 15.4 has none.",
        })),
      ],
    },
  },
];
