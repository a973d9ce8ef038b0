// Holds the styles to the browserslist in package.json, and to the type scale in base.css.
export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        // A browser that lacks one of these, or a part of it, loses only polish.
        allow: {
          features: [
            "at-rules.media.forced-colors",
            "properties.-webkit-tap-highlight-color",
            "properties.accent-color",
            "properties.font-size-adjust",
            "properties.outline",
            "properties.overscroll-behavior",
            "properties.text-size-adjust",
            "selectors.-moz-progress-bar",
            "selectors.-webkit-details-marker",
            "selectors.-webkit-progress-bar",
            "selectors.-webkit-progress-value",
          ],
        },
      },
    ],
    // The plugin passes syntax that it has not heard of. Add to these lists only what every listed browser has.
    "at-rule-allowed-list": ["font-face", "keyframes", "media", "supports"],
    "function-allowed-list": [
      ...["attr", "calc", "clamp", "counter", "env", "max", "min", "url", "var"],
      ...["blur", "brightness", "hsl", "inset", "invert", "rgb", "/^(repeating-)?(linear|radial)-gradient$/"],
      ...["cubic-bezier", "minmax", "repeat", "steps", "/^(rotate|scale|translate)[XY]?$/"],
    ],
    "unit-allowed-list": [
      "%",
      "ch",
      "deg",
      "dvh",
      "em",
      "fr",
      "ms",
      "px",
      "rem",
      "s",
      "svh",
      "vh",
      "vmax",
      "vmin",
      "vw",
    ],
    "declaration-property-value-disallowed-list": {
      "/^overflow/": ["/clip/"],
      "/^grid/": ["/subgrid/"],
      "/./": ["/\\(from /"],
    },
    "max-nesting-depth": 0,
    "media-feature-range-notation": "prefix",
  },
  overrides: [
    {
      files: ["pages/static/css/!(admin*).css"],
      rules: {
        "declaration-property-value-allowed-list": {
          font: ["inherit"],
          "font-family": ["var(--sans)", "var(--mono)"],
          // Lettering on a card is sized by the card's width, --w. A projector's page is sized by the
          // window, and its parts in em.
          "font-size": ["inherit", "/var\\(--(text-[a-z]+|w)\\)/", "/^[\\d.]+em$/", "/^(?!.*(rem|px)).*v(w|h|min)/"],
          "font-weight": ["normal", "bold"],
          "line-height": ["1", "/^var\\(--leading-(tight|snug|text)\\)$/"],
        },
      },
    },
  ],
};
