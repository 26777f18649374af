// Keeps the staff's screen equal to the view that the display unit streams.

import { button, element, fill, icon, make } from "../../web/page/dom.js";
import { watch } from "../../web/page/events.js";
import { inEnglish, setLanguage, word } from "../../web/page/language.js";
import { touch } from "./link.js";
import "./words.js";

/** @import {Counter, Turn} from "./link.js" */
/** @typedef {{broker: boolean, speaker?: string, replies: string[], counters: Counter[]}} View */

const reply = /** @type {HTMLInputElement} */ (element("reply"));

/** @type {View | undefined} */
let view;
/** @type {Counter} */
let counter = { name: new URLSearchParams(location.search).get("counter") ?? "", state: "offline", visit: "", turns: [] };
/** @type {Map<string, string | undefined>} the last turn that staff have seen at each counter */
const read = new Map();

/** @type {(turn: Turn) => HTMLElement} */
const card = ({ id, from, text, english, raw, guide, spoken, retracted }) =>
  make("li", { className: from },
    make("div", {},
      make("small", {}, word(from), guide && ` · ${word("signed")}`),
      make(retracted ? "del" : "p", { className: "text", dir: "auto" }, text),
      english && make("small", { lang: "en" }, make("bdi", {}, english)),
      raw && make("small", {}, `${word("raw")}: `, make("bdi", {}, raw)),
      (retracted || spoken === false) && make("span", { className: "bad" }, icon("warning"), word(retracted ? "retracted" : "staff-unspoken"))),
    from !== "staff" && !retracted && button("repeat", "say", () => touch(counter, "repeat", { id })));

/** @type {(text: string, detail?: string, action?: HTMLElement) => HTMLElement} */
const alarm = (text, detail, action) =>
  make("p", {}, icon("warning"), make("span", {}, make("strong", {}, text), " ", detail && make("small", { lang: "en", dir: "ltr" }, detail)), action);

/** @returns {import("../../web/page/dom.js").Child[]} */
function alarms() {
  if (!view) return [alarm(word("displayDown"))];
  const { broker, speaker, counters } = view;
  /** @type {(c: Counter, key: string) => string} */
  const at = (c, key) => (counters.length > 1 ? `${c.name}: ${word(key)}` : word(key));
  return [
    !broker && alarm(word("brokerDown")),
    speaker && alarm(word("speakerDown"), speaker),
    ...counters.flatMap((c) => [
      broker && ["fault", "offline"].includes(c.state) && alarm(at(c, c.state), c.reason),
      c.called && alarm(at(c, "wantsInterpreter"), "", button("done", "tick", () => touch(c, "interpreter", { on: false }))),
    ]),
  ];
}

/** @type {(name?: string) => void} */
function show(name = counter.name) {
  const counters = view?.counters ?? [];
  const next = counters.find((c) => c.name === name) ?? counters[0] ?? { ...counter, state: "offline", turns: [], spelling: "" };
  if (next.visit !== counter.visit) reply.value = ""; // it was meant for somebody else
  counter = next;
  const { state, turns, spelling, shake, failures = 0 } = counter, paused = state === "paused";
  read.set(counter.name, turns.at(-1)?.id);

  document.body.dataset.state = state;
  fill("state", state, () => [word(`staff-${state}`) || word(state)]);
  fill("alarms", [view?.broker, view?.speaker, counters.map((c) => [c.visit, c.called, c.reason, c.state === "offline"])], alarms);
  const tabs = counters.map((c) => ({ name: c.name, unread: c.turns.length > 0 && c.turns.at(-1)?.id !== read.get(c.name) }));
  fill("tabs", [tabs, counter.name], () => (tabs.length < 2 ? [] : tabs).map((tab) =>
    make("button", { type: "button", name: tab.name, ariaPressed: tab.name === counter.name, onclick: () => show(tab.name) },
      tab.name, tab.unread && " ●")));
  const changes = [
    fill("turns", turns, () => (turns.length ? turns.map(card) : [make("li", { className: "none" }, word("silence"))])),
    fill("spelling", [spelling, shake, failures >= 2], () => [
      spelling && make("small", {}, word("spelling")), spelling && make("p", { className: "text", dir: "auto" }, spelling),
      shake && make("span", { className: "held" }, icon("warning"), word("staff-shake")),
      failures >= 2 && make("span", { className: "bad" }, icon("warning"), word("struggling")),
    ]),
  ];
  if (changes.includes(true)) element("stage").scrollTop = element("stage").scrollHeight;
  fill("replies", view?.replies, () => (view?.replies ?? []).map((text) =>
    make("button", { type: "button", dir: "auto", onclick: () => touch(counter, "reply", { text }) }, text)));
  fill("tools", paused, () => [
    button("next", "person", () => touch(counter, "next"), { className: "main" }),
    button(paused ? "resume" : "pause", paused ? "play" : "pause", () => touch(counter, "pause", { on: !paused })),
  ]);
}

element("language").onclick = () => {
  setLanguage(!inEnglish());
  localStorage.setItem("language", document.documentElement.lang);
  show();
};
element("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (reply.value.trim() && (await touch(counter, "reply", { text: reply.value }))) reply.value = "";
};

setLanguage(localStorage.getItem("language") === "en");
watch("staff-events", (/** @type {View | undefined} */ latest) => {
  view = latest;
  show();
});
