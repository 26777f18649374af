// Confirms what has been done, and asks before what cannot be undone.

import { button, icon, make } from "./dom.js";
import { word } from "./language.js";
import { action, row } from "./parts.js";

/** @import {Child} from "./dom.js" */

const SHOWN = 12_000; // milliseconds

let timer = 0;

export const hideToast = () => document.getElementById("toast")?.remove();

/**
 * Says what has been done, above any dialog. It offers to undo that, if it is told how.
 * @type {(message: string, undo?: () => Promise<unknown>) => void}
 */
export function toast(message, undo) {
  hideToast();
  const close = make("button", { type: "button", className: "quiet", ariaLabel: word("close"), onclick: hideToast }, icon("cross"));
  const shown = make("div", { id: "toast", role: "status" },
    row(icon("tick"), make("span", { className: "grow" }, message), undo && action("undo", "undo", undo), close));
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shown);
  clearTimeout(timer);
  timer = setTimeout(hideToast, SHOWN);
}

/**
 * Shows a dialog until it is closed.
 * @type {(title: string, ...content: Child[]) => HTMLDialogElement}
 */
export function showDialog(title, ...content) {
  const shown = /** @type {HTMLDialogElement} */ (make("dialog", { ariaLabel: title }, make("h2", {}, title), ...content));
  shown.onclose = () => shown.remove();
  document.body.append(shown);
  shown.showModal();
  return shown;
}

/**
 * Asks whether to do something, and does it on a yes. The dialog stays open if that is refused.
 * @param {{title: string, says: Child[], yes: string, work: () => unknown, harmless?: boolean}} question
 */
export function confirm({ title, says, yes, work, harmless }) {
  const agree = async () => {
    await work();
    const said = shown.querySelector("#toast");
    shown.close();
    if (said) ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(said);
  };
  const shown = showDialog(title,
    ...says.map((part) => (typeof part === "string" ? make("p", {}, part) : part)),
    row(action(yes, "", agree, harmless ? "main" : "danger"), button("cancel", "", () => shown.close(), { autofocus: true })));
}
