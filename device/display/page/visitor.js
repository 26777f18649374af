// Keeps the visitor's screen equal to the view that the display unit streams.

import { button, element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { address, watch } from "../../../internal/web/page/events.js";
import { inEnglish, setLanguage, word } from "../../../internal/web/page/language.js";
import { fillGallery, showSpelling } from "./gallery.js";
import { showKeys, showOrder } from "./keyboard.js";
import { report, touch } from "./link.js";
import { draw } from "./mirror.js";
import { placeReply, showReply } from "./reply.js";
import { showStage } from "./stage.js";
import { followSpeech } from "./voice.js";
import "./tap.js";
import "./words.js";

/** @import {Counter, Entry} from "./link.js" */

const IDLE = 45_000; // milliseconds after which a dialog has been walked away from
const CALL_ICONS = { asked: "clock", coming: "tick", unanswered: "warning" };

const name = new URLSearchParams(location.search).get("counter") ?? "";
const typed = /** @type {HTMLInputElement} */ (element("typed"));

/** @type {Counter} */
let counter = { name, state: "offline", visit: "", turns: [] };
let touched = 0; // when the screen last was, or last had a reply

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  placeReply();
}

/** Tells the counter that a dialog hides the screen, so that nothing is said which the visitor could not see. */
function reportDialog() {
  const open = document.querySelector("dialog[open]");
  if (open) report(counter, "edit", { action: "away", text: open.id });
}

/** @param {string} id */
function openDialog(id) {
  touched = performance.now();
  /** @type {HTMLDialogElement} */ (element(id)).showModal();
  placeReply();
  reportDialog();
}

function clearTyped() {
  typed.value = "";
  showOrder(element("typed-order"), "");
}

function openKeyboard() {
  showKeys(element("keys"), typed);
  openDialog("keyboard");
}

/**
 * Speaks an entry of the gallery. A letter joins the spelling, and the gallery stays open for the next.
 * @param {Entry} entry
 */
async function choose({ id, kind }) {
  const arrived = await touch(counter, "choose", { action: "gallery", entry: id });
  if (arrived && kind !== "letter" && kind !== "digit") closeDialogs();
}

async function openGallery() {
  await fillGallery(counter, choose);
  openDialog("gallery");
}

const otherWays = () => [
  button("keyboard", "keyboard", openKeyboard),
  button("gallery", "gallery", openGallery),
  button("interpreter", "person", () => touch(counter, "interpreter", { on: true })),
];

/** @param {Counter} view */
function showCall({ call, video }) {
  element("call").dataset.call = call?.state;
  fill("call", call?.state, () => (call ? [icon(CALL_ICONS[call.state]), word(`call-${call.state}`)] : []));
  const offered = Boolean(call && video);
  fill("video", offered, () => (offered ? [make("img", { src: "interpreter.png", alt: "" }), make("small", {}, word("scan"))] : []));
}

/** @param {Counter} view */
function showTools({ state, keep }) {
  const paused = state === "paused";
  fill("tools", [keep, paused], () => [
    ...otherWays(),
    (keep || paused) && button(paused ? "resume" : "pause", paused ? "play" : "pause", () => touch(counter, "pause", { on: !paused })),
    keep && button("dismiss", "cross", () => touch(counter, "next")),
  ]);
}

/** @param {Counter} [view] is missing while the display unit is silent. */
function show(view = { name, state: "offline", visit: counter.visit, turns: [], call: counter.call }) {
  if (view.visit !== counter.visit) { // Nothing of one visitor is left for the next.
    closeDialogs();
    clearTyped();
    if (counter.visit && !view.keep) setLanguage(false);
  }
  if (view.reply && !view.reply.seen) touched = performance.now();
  counter = view;
  const { state, hint, body, zone } = view;
  document.body.dataset.state = state;
  fill("state", state, () => [word(state)]);
  fill("hint", hint, () => (hint ? [icon("warning"), word(hint)] : []));
  fill("caption", body?.caption, () => (body?.caption ? [`${word("demo")}: ${body.caption}`] : []));
  showCall(view);
  showTools(view);
  showReply(view);
  showStage(view, otherWays);
  showSpelling(view, closeDialogs);
  followSpeech(view);
  draw(/** @type {HTMLCanvasElement} */ (element("mirror")), body, zone);
}

element("language").onclick = () => {
  setLanguage(!inEnglish());
  show(counter);
};
typed.oninput = () => showOrder(element("typed-order"), typed.value);
element("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (!typed.value.trim() || !(await touch(counter, "edit", { action: "type", text: typed.value }))) return;
  clearTyped();
  closeDialogs();
};
for (const close of document.querySelectorAll("dialog [name=close]")) close.addEventListener("click", closeDialogs);
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", placeReply);
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    touched = performance.now();
    report(counter, "edit", { action: "stay" });
  });
}
setInterval(() => {
  reportDialog();
  if (performance.now() - touched < IDLE) return;
  closeDialogs();
  clearTyped();
}, 500);

setLanguage(false);
show();
watch(address("events", { counter: name }), show);
