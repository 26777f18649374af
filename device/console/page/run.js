// A recording run: the prompt, the take to copy and the cue, for a signer who touches nothing.

import { element, fill, make } from "../../../internal/web/page/dom.js";
import { inLanguage, word } from "../../../internal/web/page/language.js";
import { action, badge, emptyState, typed } from "../../../internal/web/page/parts.js";
import { confirmChange, send, TAKES } from "./api.js";
import { skeleton } from "./skeleton.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Book, Receipt, Run, View} from "./api.js" */

/** @type {(run: Run, state: string) => string} */
function cueOf({ phase, signing, resting }, state) {
  if (state === "fault") return "fault";
  if (phase !== "sign") return phase;
  if (signing) return "signing";
  return resting ? "rest" : "go";
}

async function redo() {
  /** @type {Receipt | undefined} */
  const receipt = await send("run-redo");
  if (receipt) confirmChange(receipt);
}

/** @type {(run: Run) => Child[]} */
function buttonsOf({ phase, place }) {
  const stop = () => send("run-stop");
  if (phase === "done") return [action("finish", "tick", stop, "main"), action("redoLast", "again", redo)];
  return [
    phase === "paused"
      ? action("resume", "play", () => send("run-resume", { place }), "main")
      : action("pause", "pause", () => send("run-pause", { place })),
    action("redoTakes", "again", redo),
    action("skip", "", () => send("run-skip", { place })),
    action("stop", "cross", stop),
  ];
}

/** @type {(run: Run) => Child[]} */
function summaryOf({ phase, saved, short }) {
  if (phase !== "done") return [];
  return [
    make("h1", {}, word("runDone", { count: saved })),
    short && make("div", { className: "card" },
      make("p", {}, word("runShort")),
      make("ul", {}, ...short.map((text) => make("li", {}, typed(text))))),
  ];
}

/** @type {(run: Run, hint?: string) => Child[]} */
function outcomeOf({ outcome, failure, next }, hint) {
  return [
    failure && badge("bad", inLanguage(failure)),
    hint && badge("bad", word(hint)),
    outcome && badge(outcome === "added" ? "good" : "warn", word(`outcome-${outcome}`)),
    next && make("small", {}, word("upNext", { text: next })),
  ];
}

/** @type {(book: Book, view: View) => void} */
export function showRun(_, { run, health }) {
  if (!run) return;
  const { signer, phase, place, total, words, takes, example, countdown } = run;
  const cue = cueOf(run, health.state);
  element("run-stage").hidden = phase === "done";
  element("run-cue").dataset.cue = cue;
  Object.assign(element("run-progress"), { max: total, value: place });
  fill("run-head", [signer, place, total, takes], () => [
    make("strong", { className: "grow" }, typed(signer)),
    words && badge("plain", word("entryOf", { place: place + 1, total })),
    words && badge("plain", word("takeOf", { take: Math.min(takes + 1, TAKES), total: TAKES })),
  ]);
  fill("run-prompt", words, () => [typed(words?.text), make("small", {}, typed(words?.english))]);
  fill("run-cue", [cue, countdown], () => [word(`cue-${cue}`, { seconds: countdown })]);
  fill("run-example", example, () =>
    example ? [skeleton(example, "", 640), make("small", {}, word("copyThis"))] : [emptyState("firstSigner")]);
  fill("run-outcome", [run.outcome, run.failure, run.next, health.hint], () => outcomeOf(run, health.hint));
  fill("run-summary", [phase === "done", run.saved], () => summaryOf(run));
  fill("run-buttons", [phase === "done", phase === "paused", place], () => buttonsOf(run));
}
