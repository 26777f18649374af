// The counter's figures, with a way to teach again the entries that give trouble.

import { fill, input } from "../../../internal/web/page/dom.js";
import { figuresOf, showPeriods } from "../../../internal/web/page/figures.js";
import { action } from "../../../internal/web/page/parts.js";
import { get } from "./api.js";
import { openLesson } from "./lesson.js";

/** @import {EntryRow, Report} from "../../../internal/web/page/figures.js" */
/** @import {Book} from "./api.js" */

/** @param {Book} book */
export async function showFigures({ entries }) {
  showPeriods("period");
  const query = { period: input("period").value };
  /** @type {Report | undefined} */
  const report = await get("figures", query).catch(() => undefined);
  if (!report || report.period !== input("period").value) return;
  /** @param {EntryRow} counted */
  const teach = (counted) => {
    const entry = entries.find(({ id }) => id === counted.id);
    return entry && action("addTakes", "photo", () => openLesson(entry), "quiet");
  };
  fill("figures", report, () => figuresOf(report, { path: "figures.csv", query }, teach));
}

input("period").onchange = () => dispatchEvent(new Event("redraw"));
