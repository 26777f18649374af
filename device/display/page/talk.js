// The push-to-talk button, and the switch for captions. The sound comes from the display unit's microphone or
// from the browser's.

import { button, fill, icon, make } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { word } from "../../../internal/web/page/language.js";
import { warn } from "./link.js";
import { record } from "./record.js";

/** @import {Desk, View} from "./staff.js" */
/** @typedef {{text: string, values?: string[]}} Suggestion */
/** @typedef {{text: string, suggestion?: Suggestion}} Heard */
/** @typedef {{browser: boolean, listening?: boolean, captions?: boolean, trouble?: string, pressed: number, heard?: Heard}} Talk */

// The button is made once, since a new one would not be told that the finger has left it.
const talkButton = make("button", { type: "button", name: "talk" });

/** @type {{view?: View, desk: Desk, deliver: (desk: Desk, heard: Heard) => void}} */
let page;
/** @type {"talk" | "listening" | "transcribing"} */
let phase = "talk";
/** @type {(() => void) | undefined} ends the push that is under way */
let release;
/** @type {import("./record.js").Recording | undefined} */
let recording;
/** @type {number | undefined} how many times the button on a pin had been used, as of the last view */
let pressed;

/** @type {(desk: Desk, action: string, body?: BodyInit) => Promise<Heard>} */
async function ask({ name }, action, body) {
  const response = await fetch(address(`staff/talk/${action}`, { counter: name }), { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {typeof phase} [next] */
function showPhase(next = phase) {
  phase = next;
  const shown = phase === "talk" && page.view?.talk?.listening ? "listening" : phase;
  talkButton.ariaPressed = String(shown === "listening");
  if (talkButton.textContent !== word(shown)) talkButton.replaceChildren(icon("microphone"), word(shown));
}

/** @type {(desk: Desk, released: Promise<unknown>) => Promise<Heard>} */
async function hearHere(desk, released) {
  const started = await record().catch(() => Promise.reject("trouble-microphone"));
  recording = started;
  started.mute(Boolean(page.view?.speaking));
  showPhase("listening");
  await released;
  showPhase("transcribing");
  return ask(desk, "sound", await started.finish());
}

/** @type {(desk: Desk, released: Promise<unknown>) => Promise<Heard>} */
async function hearAtUnit(desk, released) {
  await ask(desk, "begin");
  showPhase("listening");
  await released;
  showPhase("transcribing");
  return ask(desk, "end");
}

/** @type {(desk: Desk, heard: Heard) => void} */
function take(desk, heard) {
  if (heard.text) page.deliver(desk, heard);
  else warn(word("nothingHeard"));
}

async function push() {
  const LONGEST = 55_000; // milliseconds, which is a little under what the display unit takes
  if (release) return;
  const { desk, view } = page;
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
    setTimeout(resolve, LONGEST);
  });
  try {
    take(desk, await (view?.talk?.browser ? hearHere : hearAtUnit)(desk, released));
  } catch (trouble) {
    warn(word(typeof trouble === "string" ? trouble : "unsent"));
  }
  release = undefined;
  recording = undefined;
  showPhase("talk");
}

/** @type {(view: View | undefined, desk: Desk, deliver: (desk: Desk, heard: Heard) => void) => void} */
export function showTalk(view, desk, deliver) {
  page = { view, desk, deliver };
  const talk = view?.talk;
  recording?.mute(Boolean(view?.speaking)); // Bayan's own speech is not staff's.
  if (talk?.heard && pressed !== undefined && talk.pressed !== pressed) take(desk, talk.heard);
  pressed = talk?.pressed;
  const captions = talk?.captions;
  const toggle = () => ask(page.desk, captions ? "captions-off" : "captions-on").catch(() => warn(word("unsent")));
  fill("talking", [Boolean(talk), captions], () => [
    talk && talkButton,
    captions !== undefined && button("captions", "keyboard", toggle, { ariaPressed: captions }),
  ]);
  showPhase();
}

talkButton.onpointerdown = push;
talkButton.onkeydown = (event) => {
  if (!event.repeat && (event.key === " " || event.key === "Enter")) push();
};
talkButton.oncontextmenu = (event) => event.preventDefault(); // A long touch would open a menu.
for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, () => release?.());
