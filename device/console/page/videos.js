// Adds a batch of videos as takes. Each is saved as it is read, and one that fails stops no other.

import { button, fill, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { row, typed } from "../../../internal/web/page/parts.js";
import { reasonOf } from "../../../internal/web/page/request.js";
import { confirmChange, upload } from "./api.js";

/** @import {Receipt} from "./api.js" */

/** @param {BeforeUnloadEvent} event */
const askBeforeLeaving = (event) => event.preventDefault();

/**
 * The query is fixed for the whole batch, whatever is typed meanwhile. The report goes in the element with an id.
 * @type {(files: File[], query: Record<string, string>, report: string) => Promise<void>}
 */
export async function addVideos(files, query, report) {
  const batch = crypto.randomUUID();
  /** @type {{name: string, reason: string}[]} */
  const notes = [];
  /** @type {Receipt | undefined} */
  let last;
  let added = 0;
  let stopped = false;
  const stop = () => {
    stopped = true;
  };
  /** @type {(done: number, running: boolean) => void} */
  const show = (done, running) => {
    fill(report, [batch, done, running], () => [
      running && make("progress", { max: files.length, value: done, ariaLabel: word("progress") }),
      row(
        make("span", { className: "grow" }, word("videosRead", { done, total: files.length, added })),
        running && button("stop", "cross", stop)),
      make("ul", {}, ...notes.map(({ name, reason }) => make("li", {}, typed(name), make("small", {}, reason)))),
    ]);
  };
  addEventListener("beforeunload", askBeforeLeaving);
  let done = 0;
  for (; done < files.length && !stopped; done++) {
    show(done, true);
    const name = files[done].webkitRelativePath || files[done].name;
    try {
      /** @type {Receipt & {verdict: string}} */
      const receipt = await upload("take", files[done], { ...query, batch });
      if (receipt.verdict !== "duplicate") last = receipt;
      if (receipt.verdict === "added") added++;
      else notes.push({ name, reason: word(`outcome-${receipt.verdict}`) });
    } catch (error) {
      notes.push({ name, reason: reasonOf(error) });
    }
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  show(done, false);
  if (last) confirmChange(last);
}
