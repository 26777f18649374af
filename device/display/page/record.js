// Records the browser's microphone as the samples that the display unit takes. Nothing is stored.

import { to16Bits } from "../../../internal/web/page/samples.js";

const RATE = 16_000; // samples a second

/** @typedef {{mute: (on: boolean) => void, finish: () => Promise<Int16Array<ArrayBuffer>>}} Recording */

/**
 * Returns the samples of a recording, or none if it was too short to decode.
 * @param {Blob} file
 */
async function samplesOf(file) {
  const decoder = new OfflineAudioContext(1, 1, RATE);
  const sound = await decoder.decodeAudioData(await file.arrayBuffer()).catch(() => undefined);
  return to16Bits(sound?.getChannelData(0) ?? []);
}

/**
 * Opens the microphone, which stays open only until the recording is finished.
 * @returns {Promise<Recording>}
 */
export async function record() {
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
  const [track] = microphone.getAudioTracks();
  const recorder = new MediaRecorder(microphone);
  /** @type {Promise<Blob>} */
  const file = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });
  recorder.start();
  return {
    mute(on) {
      track.enabled = !on;
    },
    async finish() {
      recorder.stop();
      track.stop();
      return samplesOf(await file);
    },
  };
}
