// One box or camera: its state, what it runs, its history, and what can be done to it.

import { element, fill, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm, toast } from "../../../internal/web/page/notice.js";
import { action, emptyState, facts, moment, table, typed } from "../../../internal/web/page/parts.js";
import { onClick } from "../../../internal/web/page/request.js";
import { route } from "../../../internal/web/page/shell.js";
import { call, change } from "./api.js";
import { cameraFields, cameraOf, deviceCard } from "./cameras.js";
import { signAgain } from "./counters.js";
import { labelled, showForm, textField, textOf } from "./fields.js";
import { banner, causesText, groupOf, runs, statusBadge } from "./states.js";

/** @import {Counter, Fleet} from "./api.js" */
/** @typedef {{made: number, causes: string, detail?: string}} Event */

/** @type {{name: string, causes: string[]} | undefined} */
let tested;

/** @param {Counter} counter */
function edit({ name, site, note, camera }) {
  const fields = [
    labelled("site", textField("site", site, { maxLength: 64 }), "siteHint"),
    labelled("note", textField("note", note, { maxLength: 500 })),
    ...(camera ? cameraFields(camera) : []),
  ];
  showForm(word("editTitle", { name }), "save", fields, async (given) => {
    if (camera) await change("PATCH", ["cameras", name], { body: cameraOf(given) });
    await change("PATCH", ["counters", name], { body: { site: textOf(given, "site"), note: textOf(given, "note") } });
    return () => toast(word("saved", { name }));
  });
}

/** @param {Counter} counter */
function remove({ name, camera }) {
  confirm({
    title: word("removeTitle", { name }),
    says: [word(camera ? "removeCameraSays" : "removeBoxSays")],
    yes: "remove",
    work: async () => {
      await change("DELETE", [camera ? "cameras" : "counters", name]);
      location.hash = "counters";
      toast(word("removed", { name }));
    },
  });
}

/** @param {Counter} counter */
function showHead(counter) {
  const { name, site, note, camera, up } = counter;
  fill("counter-head", [name, site, note, camera, up], () => [
    make("h1", { className: "grow" }, typed(name)),
    action("edit", "pen", () => edit(counter)),
    (camera || !up) && action("remove", "bin", () => remove(counter)),
  ]);
}

/** A counter gives the details of a fault in English, for whoever mends it. */
const detailOf = (detail = "") => detail !== "" && make("small", { lang: "en", dir: "ltr" }, detail);

/** @param {Counter} counter */
function showState(counter) {
  const { status, causes, detail } = counter;
  fill("counter-state", [status, causes, detail], () => [
    statusBadge(counter),
    make("p", {}, causesText(causes)),
    status !== "unknown" && detailOf(detail),
  ]);
  const found = tested?.name === counter.name ? tested.causes : undefined;
  fill("tested", found, () => [found && (found.length > 0 ? banner("bad", causesText(found)) : banner("good", word("testPassed")))]);
}

/** @param {Counter} counter */
function showFacts(counter) {
  const { camera, stats, seen, site, note } = counter;
  const live = counter.up && counter.status !== "unknown";
  const list = facts({
    kind: word(camera ? `kind-${camera.url ? "stream" : "phone"}` : "kind-box"),
    address: camera?.url && typed(camera.url),
    site: site && typed(site),
    note: note && typed(note),
    group: counter.group ? groupOf(counter) : word("noKeyAdvice"),
    runs: runs(counter),
    program: stats.version && typed(stats.version),
    lastHeard: seen > 0 && moment(seen),
    frameRate: live && stats.camera_fps > 0 && String(stats.camera_fps),
    temperature: live && stats.celsius !== undefined && typed(`${Math.round(stats.celsius)} °C`),
    unspoken: live && stats.unspoken > 0 && String(stats.unspoken),
    signAgain: signAgain(counter),
  });
  fill("counter-facts", list.textContent, () => [list]);
}

/** @param {Event[]} events */
function eventTable(events) {
  if (events.length === 0) return emptyState("noEvents");
  return table([word("when"), word("what")], events.map(({ made, causes, detail }) => [
    moment(made),
    make("span", {}, causes ? causesText(causes.split(" ")) : word("workingAgain"), detailOf(detail)),
  ]));
}

/** @type {(fleet: Fleet, name: string) => Promise<void>} */
export async function showCounter({ counters, answers }, name) {
  const counter = counters.find((known) => known.name === name);
  if (!counter) {
    location.replace("#counters");
    return;
  }
  if (!answers) tested = undefined;
  showHead(counter);
  showState(counter);
  showFacts(counter);
  fill("counter-device", counter.camera, () => (counter.camera ? deviceCard(counter.camera) : []));
  /** @type {{events: Event[] | null}} */
  const { events } = await call("GET", ["counters", name]);
  if (route().subject === name) fill("events", events, () => [eventTable(events ?? [])]);
}

onClick(element("test"), async () => {
  const name = route().subject;
  tested = undefined;
  fill("tested", "testing", () => [make("small", {}, word("testing"))]);
  /** @type {{causes: string[]}} */
  const { causes } = await change("POST", ["counters", name, "test"]);
  tested = { name, causes };
});
addEventListener("hashchange", () => {
  tested = undefined;
});
