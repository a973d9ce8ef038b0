// The game picker works without this. Here its list learns to close as a menu does.

/** @returns {HTMLDetailsElement | null} */
const openPicker = () => document.querySelector(".game-picker[open]");

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const picker = openPicker();
    if (picker && !(target instanceof Node && picker.contains(target))) picker.open = false;
  });
}
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
document.addEventListener(
  "click",
  ({ target }) => target instanceof Element && target.matches(".game-picker a") && close(),
);

function close() {
  const picker = openPicker();
  if (!picker) return;
  picker.open = false;
  picker.querySelector("summary")?.focus();
}
