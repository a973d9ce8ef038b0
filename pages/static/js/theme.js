// A blocking script, not a module: the theme must be set before the first paint.
try {
  const saved = JSON.parse(localStorage.getItem("faceup:settings") ?? "{}");
  document.documentElement.dataset.theme = saved.theme ?? "system";
  document.documentElement.toggleAttribute("data-four-colours", saved.fourColours === true);
} catch {
  // Storage is blocked, so the defaults stand.
}
