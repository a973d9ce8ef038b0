function lockScreen() {
  if ("wakeLock" in navigator && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

/** Nobody touches a big screen, and it must not go dark. The lock is lost whenever it is hidden. */
export function stayAwake() {
  document.addEventListener("visibilitychange", lockScreen);
  lockScreen();
}
