import { byId } from "../lib/dom.js";
import { settings, watchSettings } from "../lib/settings.js";

// Swagger UI's own dark theme hangs on this class.
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () =>
  document.documentElement.classList.toggle(
    "dark-mode",
    settings.theme === "system" ? prefersDark.matches : settings.theme === "dark",
  );
followTheme();
watchSettings(followTheme);
prefersDark.addEventListener("change", followTheme);

/** @type {any} */ (window).SwaggerUIBundle({
  domNode: byId("api"),
  url: byId("api").dataset.schema,
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  // Without the visitor's cookie, so that trying a route cannot touch their own games or account.
  // The schema needs it, on a site that is by invitation only.
  requestInterceptor: (/** @type {RequestInit & {loadSpec?: boolean}} */ request) =>
    request.loadSpec ? request : { ...request, credentials: "omit" },
});

// Swagger UI leaves fields unnamed, links inside buttons, and panes that no key can scroll.
new MutationObserver(() => {
  const all = (/** @type {string} */ selector) => byId("api").querySelectorAll(selector);
  for (const link of all("button a[href]")) link.removeAttribute("href");
  for (const close of all(".close-modal")) close.ariaLabel = "Close";
  for (const worded of all(".modal-btn[aria-label]")) worded.ariaLabel = null;
  for (const pane of all("pre:not([tabindex])")) pane.setAttribute("tabindex", "0");
  for (const field of all(":is(textarea, .parameters select, .examples-select select):not([aria-label])")) {
    field.ariaLabel =
      field.closest("[data-param-name]")?.getAttribute("data-param-name") ??
      (field.matches("select") ? "Example" : "Request body");
  }
}).observe(byId("api"), { childList: true, subtree: true });
