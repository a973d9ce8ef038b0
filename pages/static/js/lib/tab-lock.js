// A lock between tabs. navigator.locks is missing on plain HTTP, so this uses an IndexedDB write
// transaction, which also waits for the one before it and ends with its tab.
const LONGEST_WAIT_MS = 12_000;

/**
 * Runs `work` while no other tab runs any. With storage blocked, or a frozen tab in the way, it just runs.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function withTabLock(work) {
  let isDone = false;
  await new Promise((onLocked) => {
    setTimeout(onLocked, LONGEST_WAIT_MS);
    const opening = indexedDB.open("faceup");
    opening.onupgradeneeded = () => opening.result.createObjectStore("lock");
    opening.onerror = onLocked;
    opening.onsuccess = () => {
      const store = opening.result.transaction("lock", "readwrite").objectStore("lock");
      opening.result.close();
      // A transaction lasts only as long as it has something to do.
      const hold = () => {
        store.count().onsuccess = (event) => {
          onLocked(event);
          if (!isDone) hold();
        };
      };
      hold();
    };
  }).catch(() => {});
  return work().finally(() => (isDone = true));
}
