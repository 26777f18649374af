// Speaks through the browser's own voice, on a phone that has no display unit.

import { address } from "../../../internal/web/page/events.js";

/** @import {Counter, Speech} from "./link.js" */

/** @type {SpeechSynthesis | undefined} */
const synthesis = globalThis.speechSynthesis;

let current = "";

/** @type {(counter: Counter, speech: Speech) => Promise<void>} */
async function speak({ name }, { id, text, language }) {
  /** @param {string} action */
  const tell = (action) =>
    fetch(address(`voice/${action}`, { counter: name, id }), { method: "POST" }).then((response) => response.ok, () => false);
  // A voice that is not on the phone would send the visitor's words to its maker.
  const voice = synthesis?.getVoices().find(({ lang, localService }) => localService && lang.startsWith(language));
  if (!voice) {
    await tell("failed");
    return;
  }
  if (!(await tell("claim")) || current !== id) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  utterance.onend = () => tell("spoken");
  utterance.onerror = () => tell("failed");
  synthesis?.speak(utterance);
}

/**
 * Speaks the sentence that a view asks for, and stops one that it has taken away.
 * @param {Counter} counter
 */
export function followSpeech(counter) {
  const speech = counter.speak;
  if ((speech?.id ?? "") === current) return;
  if (current) synthesis?.cancel();
  current = speech?.id ?? "";
  if (speech && !speech.claimed) speak(counter, speech);
}

synthesis?.getVoices(); // Some browsers begin to load them only when first asked.
// Safari lets a page speak only after it has done so in answer to a touch.
addEventListener("click", () => synthesis?.speak(new SpeechSynthesisUtterance("")), { once: true });
