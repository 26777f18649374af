// The figures of the whole fleet, of one site or of one counter.

import { fill, input, make } from "../../../internal/web/page/dom.js";
import { figuresCard, figuresOf, meanWait, showPeriods } from "../../../internal/web/page/figures.js";
import { word } from "../../../internal/web/page/language.js";
import { pager, percent, table, typed } from "../../../internal/web/page/parts.js";
import { linkTo } from "../../../internal/web/page/shell.js";
import { call, redraw } from "./api.js";
import { counterLink } from "./states.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Report, Row, Source} from "../../../internal/web/page/figures.js" */

const FRESH = 10_000; // milliseconds

const busiest = { sites: pager(redraw, 10), counters: pager(redraw, 10) };

/** @type {{asked: string, report: Promise<Report>} | undefined} */
let latest;

/**
 * Returns a report, which the hub is asked for at most once in a while.
 * @type {(query: Record<string, string>) => Promise<Report>}
 */
function reportOf(query) {
  const asked = JSON.stringify([query, Math.floor(Date.now() / FRESH)]);
  if (latest?.asked !== asked) latest = { asked, report: call("GET", ["figures"], { query }) };
  return latest.report;
}

/** @param {string} name */
const siteLink = (name) => (name ? make("a", { href: linkTo("overview", name) }, typed(name)) : word("noSite"));

/** @type {(source: Source, kind: "sites" | "counters", rows?: Row[]) => Child} */
function totalsCard(source, kind, rows = []) {
  if (rows.length === 0) return undefined;
  const { shown, more } = busiest[kind](rows.toSorted((a, b) => b.visits - a.visits));
  const headings = ["name", "visits", "heard", "calls", "meanWait"].map((key) => word(key));
  const cells = shown.map((counts) => [
    kind === "sites" ? siteLink(counts.name) : counterLink(counts.name),
    String(counts.visits),
    percent(counts.heard / Math.max(counts.visits, 1)),
    String(counts.calls),
    meanWait(counts),
  ]);
  return figuresCard(source, `by-${kind}`, kind, table(headings, cells), more);
}

/** @param {string} site */
function title(site) {
  if (!site) return [word("figures")];
  return [word("siteFigures", { site }), " · ", make("a", { href: "#overview" }, word("allSites"))];
}

/**
 * On the overview a subject is a site.
 * @type {(page: string, subject: string) => Promise<void>}
 */
export async function showFigures(page, subject) {
  showPeriods("period");
  const site = page === "overview" ? subject : "";
  fill("usage-title", site, () => title(site));
  const query = { period: input("period").value, ...(subject && { [site ? "site" : "counter"]: subject }) };
  const pending = reportOf(query);
  const report = await pending;
  if (pending !== latest?.report) return;
  const source = { path: "api/figures.csv", query };
  const listed = [busiest.sites(report.sites ?? []).shown.length, busiest.counters(report.counters ?? []).shown.length];
  fill("figures", [query, report, listed], () => [
    ...figuresOf(report, source),
    totalsCard(source, "sites", report.sites),
    totalsCard(source, "counters", report.counters),
  ]);
}

input("period").onchange = redraw;
