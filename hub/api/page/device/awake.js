// Keeps the screen on. Safari allows that only in answer to a touch, and every browser ends it when the page is hidden.

import { element } from "../../../../internal/web/page/dom.js";

/** @type {WakeLockSentinel | undefined} */
let lock;

async function stayAwake() {
  if (!navigator.wakeLock || document.hidden || lock?.released === false) return;
  lock = await navigator.wakeLock.request().catch(() => undefined);
  element("wake").hidden = Boolean(lock);
}

document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();
