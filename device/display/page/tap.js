// Makes a double tap one action. The first tap often changes the screen, and the second would land on whatever
// had come under the finger.

const QUICK = 700; // milliseconds
const NEAR = 3; // in the page's own size of text

let last = { time: -QUICK, x: 0, y: 0, key: false };

/** @param {MouseEvent} event */
function guard(event) {
  if (event.detail === 0) return; // It came from a keyboard or a screen reader.
  const key = event.target instanceof Element && event.target.closest(".keys") !== null;
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, key };
  const reach = NEAR * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const again = tap.time - last.time < QUICK && Math.hypot(tap.x - last.x, tap.y - last.y) < reach;
  if (again && !(key && last.key)) { // Typing is the one place where two quick taps are meant.
    event.preventDefault();
    event.stopImmediatePropagation();
    last.time = tap.time;
    return;
  }
  last = tap;
}

addEventListener("click", guard, { capture: true });
