// Keeps the visitor's screen equal to the view that the display unit streams.

import { button, element, fill, icon } from "../../web/page/dom.js";
import { address, watch } from "../../web/page/events.js";
import { inEnglish, setLanguage, word } from "../../web/page/language.js";
import { openGallery } from "./gallery.js";
import { showKeys } from "./keyboard.js";
import { touch } from "./link.js";
import { draw } from "./mirror.js";
import { showStage } from "./stage.js";
import "./words.js";

/** @import {Counter} from "./link.js" */

const IDLE = 45_000; // milliseconds after which a dialog has been walked away from
const name = new URLSearchParams(location.search).get("counter") ?? "";
const typed = /** @type {HTMLInputElement} */ (element("typed"));
const dialogs = document.querySelectorAll("dialog");

/** @type {Counter} */
let counter = { name, state: "offline", visit: "", turns: [] };
let touched = 0; // when the screen last was

function closeDialogs() {
  for (const dialog of dialogs) dialog.close();
}

function openKeyboard() {
  showKeys(element("keys"), typed);
  /** @type {HTMLDialogElement} */ (element("keyboard")).showModal();
}

const otherWays = () => [
  button("gallery", "gallery", () => openGallery(counter, ({ id }) => touch(counter, "choose", { action: "gallery", entry: id }).finally(closeDialogs))),
  button("keyboard", "keyboard", openKeyboard),
  button("interpreter", "person", () => touch(counter, "interpreter", { on: true })),
];

/** @param {Counter} [view] */
function show(view = { name, state: "offline", visit: counter.visit, cleared: counter.cleared, turns: [] }) {
  if (view.visit !== counter.visit || view.cleared !== counter.cleared) { // nothing of one visitor is left for the next
    closeDialogs();
    typed.value = "";
    if (counter.visit && !view.keep) setLanguage(false);
  }
  counter = view;
  const { state, hint, keep, called, body, zone } = view;
  document.body.dataset.state = state;
  fill("state", state, () => [word(state)]);
  fill("hint", hint, () => (hint ? [icon("warning"), word(hint)] : []));
  fill("called", called, () => (called ? [icon("tick"), word("called")] : []));
  fill("caption", body?.caption, () => (body?.caption ? [`${word("demo")}: ${body.caption}`] : []));
  const paused = state === "paused";
  fill("tools", [keep, paused], () => [
    ...otherWays(),
    (keep || paused) && button(paused ? "resume" : "pause", paused ? "play" : "pause", () => touch(counter, "pause", { on: !paused })),
    keep && button("dismiss", "cross", () => touch(counter, "next")),
  ]);
  showStage(view, otherWays);
  draw(/** @type {HTMLCanvasElement} */ (element("mirror")), body, zone);
}

element("language").onclick = () => {
  setLanguage(!inEnglish());
  show(counter);
};
element("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (!typed.value.trim()) return;
  if (await touch(counter, "edit", { action: "type", text: typed.value })) typed.value = "";
  closeDialogs();
};
for (const close of document.querySelectorAll("dialog [name=close]")) close.addEventListener("click", closeDialogs);
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    touched = performance.now();
    touch(counter, "edit", { action: "stay" });
  });
}
setInterval(() => {
  if (!document.querySelector("dialog[open]")) return;
  touch(counter, "edit", { action: "away" });
  if (performance.now() - touched < IDLE) return;
  closeDialogs();
  typed.value = "";
}, 500);

setLanguage(false);
show();
watch(address("events", { counter: name }), show);
