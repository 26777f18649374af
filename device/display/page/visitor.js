// Keeps the visitor's page equal to the view that the server streams.

import { draw } from "./mirror.js";

/** @typedef {{sure: boolean, text: string, english: string, spoken?: boolean}} Answer */
/** @typedef {{state: string, body?: import("./mirror.js").Body, answer?: Answer}} View */
/** @typedef {[arabic: string, english: string]} Words */

/** @type {Record<string, Words>} */
const STATES = {
  empty: ["قف أمام الكاميرا", "Stand in front of the camera"],
  ready: ["جاهز، ابدأ الإشارة", "Ready: start signing"],
  signing: ["أراك، أنزل يديك عند الانتهاء", "Lower your hands when you finish"],
  fault: ["عطل في الكاميرا", "The camera is not working"],
  offline: ["الجهاز غير متصل", "The counter is not connected"],
};
/** @type {Record<string, Words>} */
const WORDS = {
  nothing: ["", ""],
  again: ["أعد الإشارة من فضلك", "Please sign again"],
  spoken: ["✓ قيلت بصوت مسموع", "Spoken aloud"],
  unspoken: ["✗ لم تُنطق، اعرض الشاشة على الموظف", "Not spoken: show this screen to staff"],
};
const LONG = 30; // characters

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Sets an element's text only when it differs, so that a screen reader says it once.
 * @type {(id: string, text: string) => void}
 */
const write = (id, text) => {
  if (element(id).textContent !== text) element(id).textContent = text;
};

/** @type {(id: string, words: Words) => void} */
const say = (id, [arabic, english]) => {
  write(id, arabic);
  write(`${id}-en`, english);
};

/** @param {View} view */
function show({ state, body, answer }) {
  document.body.dataset.state = state;
  say("state", STATES[state] ?? STATES.offline);

  say("sentence", answer?.sure ? [answer.text, answer.english] : answer ? WORDS.again : WORDS.nothing);
  element("sentence").classList.toggle("long", (answer?.text.length ?? 0) > LONG);
  const spoken = answer?.sure ? answer.spoken : undefined;
  say("spoken", spoken === undefined ? WORDS.nothing : spoken ? WORDS.spoken : WORDS.unspoken);
  element("delivery").classList.toggle("failed", spoken === false);

  element("demo").hidden = !body?.caption;
  write("caption", body?.caption ?? "");
  draw(/** @type {HTMLCanvasElement} */ (element("mirror")), body);
}

const events = new EventSource("events");
events.addEventListener("message", (event) => show(JSON.parse(event.data)));
events.addEventListener("error", () => show({ state: "offline" }));
show({ state: "offline" });
