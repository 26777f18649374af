// Charts of bars, made of plain elements so that they follow the page's direction and can be read aloud.

import { make } from "./dom.js";
import { word } from "./language.js";

/** @typedef {{label: string, name: string, values: number[]}} Column */

/** @type {(share: number, side: "height" | "width", series: number) => HTMLElement} */
function bar(share, side, series) {
  const made = make("i", { className: `series-${series}` });
  made.style[side] = `${100 * share}%`;
  return made;
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Returns a column for each day or month, with its series stacked.
 * @type {(series: string[], columns: Column[]) => HTMLElement}
 */
export function columnChart(series, columns) {
  const most = Math.max(...columns.map(({ values }) => sum(values)), 1);
  /** @param {Column} column */
  const draw = ({ label, name, values }) => {
    const title = `${name}: ${values.map((value, i) => `${word(series[i])} ${value}`).join(" · ")}`;
    return make("div", { title, role: "img", ariaLabel: title },
      make("div", {}, ...values.map((value, i) => bar(value / most, "height", i))),
      make("small", {}, label));
  };
  const legend = series.map((key, i) => make("small", {}, make("i", { className: `series-${i}` }), word(key)));
  return make("div", { className: "chart" },
    make("div", { className: "row legend" }, ...legend),
    make("small", { className: "scale" }, String(most)),
    make("div", { className: "columns" }, ...columns.map(draw)));
}

/**
 * Returns a bar for each count, as a share of a whole.
 * @type {(counts: Record<string, number>, whole: number) => HTMLElement}
 */
export function barChart(counts, whole) {
  const rows = Object.entries(counts).flatMap(([key, count]) => [
    make("span", {}, word(key)),
    make("div", {}, bar(Math.min(count / Math.max(whole, 1), 1), "width", 0)),
    make("b", {}, String(count)),
  ]);
  return make("div", { className: "bars" }, ...rows);
}
