// Staff's reply, which is shown above all else on the visitor's screen, and from its start.

import { button, element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { filmAt } from "../../../internal/web/page/film.js";
import { inEnglish, word } from "../../../internal/web/page/language.js";
import { guide } from "./gallery.js";
import { report, touch } from "./link.js";

/** @import {Counter, Turn} from "./link.js" */

// The time to read a reply is generous, since written Arabic may be the visitor's second language.
const GLANCE = 2000; // milliseconds
const EACH_LETTER = 70;
const STEP = 100;
const SIZES = ["3rem", "2.3rem", "1.7rem", "1.3rem"];

const banner = element("reply");

/** @type {Counter | undefined} */
let counter;
let reading = { time: 0, ended: false, scrolled: false, reported: false };
let room = "";

/**
 * Returns a reply's text, with the values of its blanks set apart.
 * @type {(turn: Turn) => (Node | string)[]}
 */
function withValues({ text, values = [] }) {
  const parts = [];
  let rest = text;
  for (const value of values) {
    const at = rest.indexOf(value);
    if (at < 0) continue;
    parts.push(rest.slice(0, at), make("bdi", { className: "value" }, value));
    rest = rest.slice(at + value.length);
  }
  return [...parts, rest];
}

/** @type {(counter: Counter, turn: Turn) => HTMLElement | false} */
function signing(counter, { film, entry }) {
  if (film) return filmAt(address("film", { counter: counter.name, reply: film }));
  return entry !== undefined && guide(counter, entry);
}

/** Reports whether the reply's signing has been on the screen. It has not if the counter could not send it. */
const wasSigned = () => Boolean(banner.querySelector(".film:not(.unplayed)") || banner.querySelector("img")?.naturalWidth);

/** @type {(counter: Counter, turn: Turn) => import("../../../internal/web/page/dom.js").Child[]} */
function partsOf(counter, turn) {
  const stopScrolling = () => {
    reading.scrolled = true;
  };
  const words = make("div", { id: "reply-words", tabIndex: 0, onpointerdown: stopScrolling, onwheel: stopScrolling },
    make("p", { className: "text", dir: "auto" }, ...withValues(turn)),
    inEnglish() && turn.english && make("p", { className: "english", lang: "en", dir: "ltr" }, turn.english));
  const turnPage = () => {
    stopScrolling();
    words.scrollBy(0, 0.7 * words.clientHeight);
  };
  return [
    signing(counter, turn),
    turn.picture && make("div", { className: "picture" }, icon(turn.picture)),
    words,
    make("div", { className: "actions" },
      make("small", {}, word("staff")),
      button("more", "down", turnPage),
      button("read", "tick", () => touch(counter, "seen", { id: turn.id, on: wasSigned(), action: "dismiss" }))),
  ];
}

/** @type {(words: HTMLElement) => boolean} */
const overflows = (words) => words.scrollHeight > words.clientHeight + 2;

/**
 * Gives a reply the largest text that shows all of it, whenever its room has changed.
 * @param {HTMLElement} words
 */
function fit(words) {
  const now = JSON.stringify([innerWidth, innerHeight, getComputedStyle(banner).maxHeight, banner.parentElement?.id, words.clientWidth]);
  if (now === room) return;
  room = now;
  for (const size of SIZES) {
    words.style.fontSize = size;
    if (!overflows(words)) break;
  }
}

/** Scrolls a long reply at the pace of reading, and tells staff once all of it has been on the screen. */
function follow() {
  const turn = counter?.reply;
  if (!counter || !turn || document.hidden) return;
  const words = element("reply-words");
  fit(words);
  const needed = GLANCE + EACH_LETTER * turn.text.length;
  reading.time += STEP;
  if (!reading.scrolled) { // It starts again after each reading, for a visitor who looked up late.
    const progress = (reading.time % (needed + GLANCE)) / needed;
    words.scrollTop = progress * words.scrollHeight - 0.7 * words.clientHeight;
  }
  reading.ended ||= words.scrollTop + words.clientHeight >= words.scrollHeight - 2;
  banner.classList.toggle("unfinished", !reading.ended);
  const finished = reading.ended && reading.time >= needed && !banner.querySelector(".unplayed");
  if (!finished || turn.seen || reading.reported) return;
  const own = reading;
  own.reported = true;
  report(counter, "seen", { id: turn.id, on: wasSigned() }).then((arrived) => {
    own.reported = arrived;
  });
}

/** Moves the reply into whichever dialog covers the screen, or back. */
export function placeReply() {
  const holder = document.querySelector("dialog[open]") ?? element("talk");
  if (banner.parentElement === holder) return;
  holder.prepend(banner);
  reading.scrolled = false;
}

/** @param {Counter} view */
export function showReply(view) {
  counter = view;
  const turn = view.reply;
  if (!fill("reply", [view.visit, turn?.id], () => (turn ? partsOf(view, turn) : [])) || !turn) return;
  reading = { time: 0, ended: false, scrolled: false, reported: false };
  room = "";
  follow();
  const flash = [{ backgroundColor: "#15344c" }, { backgroundColor: "#2f7db5" }, { backgroundColor: "#15344c" }];
  banner.animate(flash, { duration: 700, iterations: 3 }); // That is slow enough to be safe for photosensitive people.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

setInterval(follow, STEP);
