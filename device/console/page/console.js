// Keeps the console equal to the view that the counter streams.

import { element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { watch } from "../../../internal/web/page/events.js";
import { inEnglish, setLanguage, word } from "../../../internal/web/page/language.js";
import { complain, input, onFiles, post, upload } from "./api.js";
import { showBook } from "./book.js";
import { showFilming, showReplies } from "./replies.js";
import { showLesson, showPlanned } from "./teach.js";
import "./words.js";

/** @import {Answer, Book, View} from "./api.js" */

const TABS = ["teach", "book", "replies", "try", "health"], SIDES = ["left", "top", "right", "bottom"];

/** @type {View | undefined} */
let view;
/** @type {Book | undefined} */
let book;

/** @param {Answer} answer */
const describe = ({ outcome, reason, candidates, words }) => [
  make("strong", { className: outcome === "sure" ? "good" : "bad" }, word(outcome)), reason && make("small", { lang: "en" }, reason),
  ...(words.length > 1 ? words : candidates).map(({ text, confidence }) =>
    make("label", { className: "row" }, make("bdi", { className: "grow" }, text || "؟"), make("meter", { value: confidence }), `${Math.round(100 * confidence)}%`)),
];

/** @param {View} view */
function showHealth({ health: { stats, display }, networks, zone }) {
  const figures = {
    camera: stats.camera_fps, tracked: stats.tracked_fps, frame: stats.frame_ms, effort: stats.effort, heat: stats.celsius,
    display: word(display ? "heard" : "unheard"), ...stats.outcomes, unspoken: stats.unspoken, networks,
  };
  fill("figures", figures, () => Object.entries(figures).filter(([, value]) => value !== undefined)
    .flatMap(([key, value]) => [make("dt", {}, word(key)), make("dd", {}, make("bdi", {}, String(value)))]));
  fill("zone-now", zone, () => {
    for (const [i, side] of SIDES.entries()) input(side).valueAsNumber = zone[i];
    return [zone.map((part) => `${Math.round(100 * part)}%`).join(" · ")];
  });
}

/** @param {View} view */
function showCountdown({ lesson, filming }) {
  const seconds = (lesson ?? filming)?.countdown;
  let prompt = lesson?.resting ? "rest" : "now";
  if (filming) prompt = "filmingNow";
  fill("countdown", [seconds, prompt], () => [seconds === 0 ? word(prompt) : seconds?.toString()]);
}

/** @param {View} [latest] */
function show(latest) {
  if (latest && !view) input("video").src = `video?${Date.now()}`;
  if (latest && latest.hash !== view?.hash) {
    fetch("book").then(async (response) => {
      book = await response.json();
      show(view);
    }).catch(complain);
  }
  view = latest;
  const { health, lesson, answer, busy, failure } = view ?? {};
  const state = health?.state === "paused" && (lesson || view?.filming) ? "teaching" : health?.state || "offline";
  document.body.dataset.state = state === "teaching" ? lesson?.state : state;
  fill("state", [view?.counter, state], () => [view && make("bdi", {}, `${view.counter}`), view && ": ", word(state)]);
  const trouble = state === "fault" ? health?.reason : word(health?.hint ?? "");
  fill("hint", trouble, () => (trouble ? [icon("warning"), trouble] : []));
  fill("answer", answer, () => (answer ? describe(answer) : []));
  fill("failure", failure, () => [failure]);
  element("progress").hidden = !busy;
  element("panels").inert = Boolean(busy);
  if (!view) return;
  input("undo").disabled = !view.undoable;
  input("redo").disabled = !view.redoable;
  input("purge").disabled = !view.undoable && !view.redoable;
  showHealth(view);
  showLesson(lesson);
  showFilming(view.filming);
  showCountdown(view);
  showBook(book);
  if (!book) return;
  showPlanned(book);
  showReplies(book);
}

function showTab() {
  const chosen = TABS.find((tab) => `#${tab}` === location.hash) ?? TABS[0];
  for (const tab of TABS) {
    element(`panel-${tab}`).hidden = tab !== chosen;
    element(`tab-${tab}`).ariaPressed = String(tab === chosen);
    element(`tab-${tab}`).onclick = () => location.assign(`#${tab}`);
  }
}

onFiles("try-file", async (file) => {
  /** @type {(Answer & {start: number, end: number})[] | undefined} */
  const results = await (await upload("try", file))?.json();
  if (!results) return false;
  element("results").prepend(make("li", {}, make("div", { className: "grow" }, make("bdi", {}, file.name), results.length === 0 && make("p", {}, word("none")),
    ...results.map((result) => make("div", {}, make("small", { dir: "ltr" }, `${result.start.toFixed(1)}–${result.end.toFixed(1)} s`), ...describe(result))))));
  return true;
}, element("panel-try"));
for (const side of SIDES) input(side).onchange = () => post("zone", JSON.stringify(SIDES.map((name) => input(name).valueAsNumber)));
element("reset").onclick = () => post("zone", "null");
element("language").onclick = () => {
  setLanguage(!inEnglish());
  localStorage.setItem("language", document.documentElement.lang);
  show(view);
};
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault()); // or the browser would open the file
addEventListener("hashchange", showTab);

setLanguage(localStorage.getItem("language") === "en");
showTab();
watch("events", show);
