// Keeps the console equal to the view that the counter streams.

import { fill, icon, make } from "../../../internal/web/page/dom.js";
import { watch } from "../../../internal/web/page/events.js";
import { inLanguage, word } from "../../../internal/web/page/language.js";
import { badge, typed } from "../../../internal/web/page/parts.js";
import { route, showPage, startShell } from "../../../internal/web/page/shell.js";
import { get } from "./api.js";
import { showBook } from "./book.js";
import { placeCamera } from "./camera.js";
import { showData } from "./data.js";
import { showEditor } from "./editor.js";
import { showFigures } from "./figures.js";
import { showFilming } from "./film.js";
import { showLive } from "./live.js";
import { showReplies } from "./replies.js";
import { showReview } from "./review.js";
import { showRun } from "./run.js";
import { showSetup } from "./setup.js";
import { showTeach } from "./teach.js";
import "./words.js";

/** @import {Book, View} from "./api.js" */

/** @type {Record<string, {icon?: string, show: (book: Book, view: View) => void}>} Those with an icon are in the menu. */
const PAGES = {
  teach: { icon: "photo", show: showTeach },
  book: { icon: "book", show: showBook },
  review: { icon: "eye", show: showReview },
  replies: { icon: "say", show: showReplies },
  figures: { icon: "chart", show: showFigures },
  live: { icon: "counter", show: showLive },
  data: { icon: "person", show: showData },
  setup: { icon: "settings", show: showSetup },
  run: { show: showRun },
  film: { show: showFilming },
};

/** @type {View | undefined} It is the last one, even while the counter is silent. */
let view;
/** @type {Book | undefined} */
let book;
let connected = false;
let fetched = ""; // the edition of the book

/** @param {View} view */
function pageOf({ run, filming, setup }) {
  if (run) return "run";
  if (filming) return "film";
  const { page } = route();
  if (PAGES[page]?.icon) return page;
  return setup.done ? "teach" : "setup";
}

function showState() {
  const state = connected ? view?.health.state || "empty" : "offline";
  const broken = state === "fault" || state === "offline";
  const key = state === "paused" && (view?.run || view?.filming || view?.setup.hand) ? "teaching" : state;
  fill("state", [view?.counter, key], () => [typed(view?.counter), badge(broken ? "bad" : "plain", word(key))]);
  const damage = view?.damage;
  fill("damage", damage, () => (damage ? [icon("warning"), word("damage", { cause: inLanguage(damage) })] : []));
}

function show() {
  showState();
  if (!view || !book) return;
  const { entries, gifts, signers, fleet } = book;
  const waiting = gifts.length + entries.reduce((count, { held }) => count + held, 0);
  const menu = Object.entries(PAGES).flatMap(([name, { icon }]) => (icon ? [{ name, icon, count: name === "review" ? waiting : 0 }] : []));
  const page = pageOf(view);
  document.body.classList.toggle("running", page === "run");
  showPage(menu, page, page === "film" ? "replies" : page);
  placeCamera(connected ? `${page}-camera` : "");
  fill("names", signers, () => signers.map((value) => make("option", { value })));
  for (const box of document.querySelectorAll(".shared")) box.toggleAttribute("hidden", !fleet);
  PAGES[page].show(book, view);
  showEditor(book);
}

/** @param {string} edition */
async function fetchBook(edition) {
  fetched = edition;
  try {
    /** @type {Book} */
    const latest = await get("book");
    if (fetched === edition) book = latest;
  } catch {
    fetched = "";
  }
  show();
}

/** @param {View} [latest] is missing while the counter is silent. */
function follow(latest) {
  // A stream does not tell why it has ended. A request does, and has the page ask for the password if need be.
  if (!latest) get("search").catch(() => {});
  connected = Boolean(latest);
  view = latest ?? view;
  if (latest && latest.edition !== fetched) fetchBook(latest.edition);
  show();
}

addEventListener("redraw", show);
startShell(show);
watch("events", follow);
