// The figures of a month or a year, as the console and the hub show them.

import { barChart, columnChart } from "./chart.js";
import { fill, icon, input, make } from "./dom.js";
import { address } from "./events.js";
import { word } from "./language.js";
import { duration, emptyState, locale, percent, row, table, tile, typed } from "./parts.js";

/** @import {Child} from "./dom.js" */
/**
 * @typedef {{visits: number, heard: number, by_sign: number, by_choice: number, by_gallery: number,
 *   by_keyboard: number, calls: number, answered: number, wait_seconds: number}} Counts
 * @typedef {Counts & {name: string}} Row
 * @typedef {{id: string, text: string, spoken: number, chosen: number, retracted: number}} EntryRow
 * @typedef {{period: string, total: Counts, steps: Row[], entries: EntryRow[], sites?: Row[], counters?: Row[]}} Report
 * @typedef {{path: string, query: Record<string, string>}} Source where a report's CSV files are
 */

const LISTED = 10;

/** Returns the choices of period: the last twelve months, and then this year and the last. */
function periodOptions() {
  const now = new Date();
  const months = Array.from({ length: 12 }, (_, back) => {
    const month = new Date(now.getFullYear(), now.getMonth() - back);
    const value = `${month.getFullYear()}-${String(month.getMonth() + 1).padStart(2, "0")}`;
    return make("option", { value, textContent: month.toLocaleDateString(locale(), { month: "long", year: "numeric" }) });
  });
  const years = [now.getFullYear(), now.getFullYear() - 1].map((year) =>
    make("option", { value: String(year), textContent: word("wholeYear", { year }) }));
  return [...months, ...years];
}

/**
 * Gives a list its choices of period, in the page's language.
 * @param {string} id
 */
export function showPeriods(id) {
  const chosen = input(id).value;
  if (fill(id, "", periodOptions) && chosen) input(id).value = chosen;
}

/** @type {(source: Source, key: string, name: string, ...content: Child[]) => HTMLElement} */
export function figuresCard({ path, query }, key, name, ...content) {
  const href = address(path, { ...query, table: name });
  return make("div", { className: "card" },
    row(make("h2", { className: "grow" }, word(key)), make("a", { href, download: "", className: "button quiet" }, icon("download"), "CSV")),
    ...content);
}

/** @param {Counts} counts */
export const meanWait = ({ answered, wait_seconds }) => (answered > 0 ? duration(wait_seconds / answered) : "–");

/** @param {Row} step */
function column({ name, visits, heard }) {
  const label = String(Number(name.split("-").at(-1)));
  return { label, name, values: [heard, Math.max(visits - heard, 0)] };
}

/** @type {(entries: EntryRow[], teach?: (entry: EntryRow) => Child) => HTMLElement} */
function entryTable(entries, teach) {
  const headings = ["entry", "timesSpoken", "timesChosen", "timesRetracted", ...(teach ? [""] : [])];
  return table(headings.map((key) => word(key)), entries.slice(0, LISTED).map((entry) => [
    typed(entry.text || word("unknownEntry", { id: entry.id })),
    ...[entry.spoken, entry.chosen, entry.retracted].map(String),
    ...(teach ? [teach(entry)] : []),
  ]));
}

/**
 * Returns a report's totals, charts and entries. A page that can teach gives the button for that.
 * @type {(report: Report, source: Source, teach?: (entry: EntryRow) => Child) => Child[]}
 */
export function figuresOf({ total, steps, entries }, source, teach) {
  if (total.visits + total.calls === 0 && entries.length === 0) return [emptyState("noFigures")];
  const troubled = entries.filter(({ chosen, retracted }) => chosen + retracted > 0);
  const spoken = entries.toSorted((a, b) => b.spoken - a.spoken);
  const { by_sign, by_choice, by_gallery, by_keyboard } = total;
  return [
    make("div", { className: "tiles" },
      tile("visits", String(total.visits)),
      tile("heard", percent(total.heard / Math.max(total.visits, 1)), word("ofVisits")),
      tile("calls", String(total.calls), word("answeredCount", { count: total.answered })),
      tile("meanWait", meanWait(total))),
    figuresCard(source, "visits", "days", columnChart(["heard", "notHeard"], steps.map(column))),
    make("div", { className: "card" },
      make("h2", {}, word("carried")),
      barChart({ by_sign, by_choice, by_gallery, by_keyboard }, total.visits),
      make("small", {}, word("carriedNote"))),
    figuresCard(source, "worthTeaching", "entries",
      make("small", {}, word("worthTeachingNote")),
      troubled.length > 0 ? entryTable(troubled, teach) : emptyState("noTrouble")),
    spoken.length > 0 && make("div", { className: "card" }, make("h2", {}, word("mostSpoken")), entryTable(spoken)),
  ];
}
