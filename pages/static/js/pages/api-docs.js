import { byId } from "../lib/dom.js";

/** @type {any} */ (window).SwaggerUIBundle({
  domNode: byId("api"),
  url: byId("api").dataset.schema,
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  // Without the visitor's cookie, so that trying a route cannot touch their own games or account.
  requestInterceptor: (/** @type {RequestInit} */ request) => ({ ...request, credentials: "omit" }),
});
