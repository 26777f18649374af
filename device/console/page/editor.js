// One entry: its words, its recording and its takes.

import { button, dialog, element, fill, input, make } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm, showDialog } from "../../../internal/web/page/notice.js";
import { action, badge, row, typed } from "../../../internal/web/page/parts.js";
import { clearRefusals, onClick, onFiles, onSubmit, Refusal } from "../../../internal/web/page/request.js";
import { change, confirmChange, get, send } from "./api.js";
import { openLesson } from "./lesson.js";
import { skeleton } from "./skeleton.js";
import { play, record, toBase64, waveOf } from "./sound.js";

/** @import {Book, Entry, Receipt, Take} from "./api.js" */

const FIELDS = /** @type {const} */ (["text", "english", "speech", "kind"]);
const CONFLICT = 409;

/** @type {Entry | undefined} as it was when it was opened */
let entry;
/** @type {Blob | undefined} a new recording, or an empty one to delete the old */
let sound;
/** @type {(() => Promise<Blob>) | undefined} ends the recording that is under way */
let stopRecording;
let listed = ""; // what the takes were last listed for

const isDirty = () => Boolean(sound || stopRecording) || FIELDS.some((name) => input(`edit-${name}`).value !== (entry?.[name] ?? ""));

/** @param {Blob} [recording] */
function setSound(recording) {
  sound = recording;
  showSound();
}

async function endRecording() {
  const stop = stopRecording;
  stopRecording = undefined;
  showSound();
  if (stop) setSound(await waveOf(await stop()));
}

async function beginRecording() {
  stopRecording = await record();
  showSound();
}

async function playSound() {
  await play(sound ?? (await (await fetch(address("recording", { entry: entry?.id ?? "" }))).blob()));
}

function showSound() {
  const has = sound ? sound.size > 0 : Boolean(entry?.recorded);
  fill("sound", [has, Boolean(stopRecording)], () =>
    stopRecording ? [action("endRecording", "pause", endRecording, "danger")] : [
      has && action("playSound", "play", playSound),
      action(has ? "recordAgain" : "record", "microphone", beginRecording),
      has && action("unrecord", "bin", () => setSound(new Blob())),
    ]);
}

/** @param {Entry} opened */
export function openEditor(opened) {
  entry = opened;
  listed = "";
  clearRefusals();
  setSound();
  for (const name of FIELDS) input(`edit-${name}`).value = opened[name] ?? "";
  fill("editor-title", opened.text, () => [opened.text]);
  fill("takes", "", () => []);
  dialog("editor").showModal();
  dispatchEvent(new Event("redraw"));
}

function close() {
  stopRecording?.();
  stopRecording = undefined;
  dialog("editor").close();
}

/**
 * Closes the dialog and goes on, but asks first if that would lose anything.
 * @param {() => void} then
 */
function leave(then = () => {}) {
  const work = () => {
    close();
    then();
  };
  if (isDirty()) confirm({ title: word("unsaved"), says: [word("unsavedNote")], yes: "discard", work });
  else work();
}

/** A recording that is under way is ended and saved with the rest. */
async function save(checked = false) {
  await endRecording();
  const words = Object.fromEntries(FIELDS.map((name) => [name, input(`edit-${name}`).value]));
  const recording = sound && (await toBase64(sound));
  /** @type {Receipt} */
  const receipt = await send("edit", { id: entry?.id, ...words, recording, checked });
  close();
  confirmChange(receipt);
}

/** Asks whether what was said of the old text is true of the new one. */
function askWhetherTheyFit() {
  /** @param {boolean} fit */
  const answer = async (fit) => {
    for (const name of /** @type {const} */ (["english", "speech"])) {
      if (!fit && input(`edit-${name}`).value === entry?.[name]) input(`edit-${name}`).value = "";
    }
    if (!fit) setSound(sound ?? new Blob());
    question.close();
    await save(true);
  };
  const question = showDialog(word("textChanged"),
    make("p", {}, word("textChangedNote")),
    row(
      action("keepThem", "tick", () => answer(true)),
      action("dropThem", "bin", () => answer(false)),
      button("cancel", "", () => question.close())));
}

/** @type {(id: string, take: Take) => HTMLElement} */
export function takeTile(id, { id: take, signer, held, variant }) {
  return make("div", { className: "take" },
    skeleton(id, take),
    typed(signer),
    held && badge("warn", word("isHeld")),
    variant && badge("plain", word("isVariant")),
    row(
      held && action("keepVariant", "tick", () => change("keep-take", { id, take })),
      action("removeTake", "bin", () => change("remove-take", { id, take }), "quiet")));
}

/** @param {Book} book */
export async function showEditor({ entries, hash }) {
  const now = entries.find(({ id }) => id === entry?.id);
  if (!dialog("editor").open || listed === hash) return;
  listed = hash;
  /** @type {Take[]} */
  const takes = now ? await get("takes", { entry: now.id }) : [];
  const guide = () => make("div", { className: "take" }, skeleton(now?.id ?? ""), word("trained"));
  fill("takes", [now?.id, takes], () => [now?.trained && guide(), ...takes.map((take) => takeTile(now?.id ?? "", take))]);
}

onSubmit(element("edit"), () =>
  save().catch((error) => {
    if (!(error instanceof Refusal) || error.status !== CONFLICT) throw error;
    askWhetherTheyFit();
  }));
onFiles(input("sound-file"), async ([file]) => setSound(await waveOf(file)));
onClick(element("edit-delete"), async () => {
  /** @type {Receipt} */
  const receipt = await send("delete", { id: entry?.id });
  close();
  confirmChange(receipt);
});
element("edit-teach").onclick = () => leave(() => entry && openLesson(entry));
element("editor-close").onclick = () => leave();
element("editor").addEventListener("cancel", (event) => {
  if (event.target !== event.currentTarget) return; // A file chooser's is no wish to close.
  event.preventDefault();
  leave();
});
