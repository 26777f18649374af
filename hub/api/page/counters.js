// The list of every box and camera, with its search and filters.

import { element, fill, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { emptyState, pager, percent, table, typed } from "../../../internal/web/page/parts.js";
import { onClick } from "../../../internal/web/page/request.js";
import { call, redraw } from "./api.js";
import { addCamera } from "./cameras.js";
import { offer } from "./fields.js";
import { causesText, counterLink, groupOf, runs, statusBadge, TONES, worstFirst } from "./states.js";

/** @import {Counter, Fleet} from "./api.js" */
/** @import {Choice} from "./fields.js" */

const first = pager(redraw);

/**
 * Returns the share of a week's signs that were answered with "sign again".
 * @param {Counter} counter
 */
export function signAgain({ counts }) {
  const signs = counts.sure + counts.unsure + counts.unknown;
  return signs > 0 ? percent(counts.unknown / signs) : "–";
}

/** @param {Counter[]} counters */
export const groupsOf = (counters) => [...new Set(counters.map(({ group }) => group).filter(Boolean))].toSorted();

/**
 * Returns those that the hub finds for a search, since it alone knows which spellings are the same.
 * @type {(fleet: Fleet, search: string) => Promise<Counter[]>}
 */
async function matching({ counters, answers }, search) {
  if (!search || !answers) return counters;
  return call("GET", ["counters"], { query: { search } });
}

/** @param {Counter} counter */
const cellsOf = (counter) => [
  make("span", {}, counterLink(counter.name), make("small", {}, typed(counter.site))),
  make("span", {}, statusBadge(counter), make("small", {}, causesText(counter.causes))),
  groupOf(counter),
  runs(counter),
  signAgain(counter),
];

/** @param {Fleet} fleet */
export async function showCounters(fleet) {
  /** @type {(values: string[], all: string, text: (value: string) => string) => Choice[]} */
  const choices = (values, all, text) => ["", ...values].map((value) => [value, value ? text(value) : word(all)]);
  const group = offer("filter-group", choices(groupsOf(fleet.counters), "allGroups", String));
  const status = offer("filter-status", choices(Object.keys(TONES), "allStates", (value) => word(`status-${value}`)));
  const search = input("search").value;
  const found = await matching(fleet, search);
  if (search !== input("search").value) return;
  const listed = found.filter((counter) => [counter.group, ""].includes(group) && [counter.status, ""].includes(status));
  const { shown, more } = first(worstFirst(listed));
  const rows = shown.map(cellsOf);
  const texts = rows.map((cells) => make("p", {}, ...cells).textContent);
  fill("counters", [texts, listed.length, fleet.counters.length], () => {
    if (listed.length === 0) return [emptyState(fleet.counters.length > 0 ? "noMatch" : "noCounters")];
    const headings = ["counter", "state", "group", "runs", "signAgain"].map((key) => word(key));
    return [make("small", {}, word("listedCount", { count: listed.length, all: fleet.counters.length })), table(headings, rows), more];
  });
}

onClick(element("add-camera"), addCamera);
for (const id of ["search", "filter-group", "filter-status"]) element(id).oninput = redraw;
