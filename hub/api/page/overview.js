// Answers whether the service is working: who needs attention and why, and who waits for an interpreter.

import { fill, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { action, duration, moment, pager, row, table, typed } from "../../../internal/web/page/parts.js";
import { redraw } from "./api.js";
import { addCamera } from "./cameras.js";
import { banner, causesText, counterLink, needsAttention, statusBadge, worstFirst } from "./states.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Counter, Fleet, Hub} from "./api.js" */

const firstTroubled = pager(redraw, 10);

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
const card = (title, ...content) => make("div", { className: "card" }, make("h2", {}, word(title)), ...content);

/** @param {Hub} hub */
export const keySetting = ({ key }) => make("code", {}, `[fleet]\nkey = "${key}"`);

/** @param {Hub} hub */
function firstSteps(hub) {
  return [
    make("p", {}, word("emptyHub")),
    make("div", { className: "halves" },
      card("firstCamera", make("p", {}, word("firstCameraAdvice")), row(action("addCamera", "plus", addCamera, "main"))),
      card("firstBox", make("p", {}, word("firstBoxAdvice")), keySetting(hub))),
  ];
}

/** @param {Counter[]} counters */
function verdict(counters) {
  const count = counters.filter(needsAttention).length;
  if (count > 0) return banner("warn verdict", word("someTroubled", { count, all: counters.length }));
  const working = counters.every(({ status }) => status === "working");
  return working ? banner("good verdict", word("allWorking")) : banner("warn verdict", word("notYetKnown"));
}

/** @param {Counter[]} counters */
function callsOf(counters) {
  return counters
    .flatMap(({ name, site, called, state }) => (called ? [{ name, site, called, coming: state.call === "coming" }] : []))
    .toSorted((a, b) => a.called - b.called)
    .map((call) => ({ ...call, waited: duration(Math.max(Date.now() - call.called, 0) / 1000) }));
}

/** @param {ReturnType<typeof callsOf>} calls */
function callsCard(calls) {
  const rows = calls.map(({ name, site, waited, coming }) => [counterLink(name), typed(site), waited, word(coming ? "coming" : "unanswered")]);
  return card("waiting", table(["counter", "site", "waited", "state"].map((key) => word(key)), rows));
}

/** @param {Counter[]} troubled */
function troubledCard(troubled) {
  const { shown, more } = firstTroubled(troubled);
  const rows = shown.map((counter) => [
    counterLink(counter.name),
    statusBadge(counter),
    make("span", {},
      causesText(counter.causes),
      !counter.up && counter.seen > 0 && make("small", {}, `${word("lastHeard")}: ${moment(counter.seen)}`)),
  ]);
  return card("needAttention", table([word("counter"), word("state"), word("why")], rows), more);
}

/** @param {Fleet} fleet */
export function showOverview({ hub, counters }) {
  const calls = callsOf(counters);
  const troubled = worstFirst(counters.filter(needsAttention));
  const listed = firstTroubled(troubled).shown.length;
  const states = counters.map(({ name, status, causes }) => [name, status, causes]);
  fill("service", [states, calls, listed], () => {
    if (counters.length === 0) return firstSteps(hub);
    return [verdict(counters), calls.length > 0 && callsCard(calls), troubled.length > 0 && troubledCard(troubled)];
  });
}
