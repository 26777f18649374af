// Records speech, or reads a sound file, as the WAV that a phrasebook holds.

import { element } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { to16Bits } from "../../../internal/web/page/samples.js";
import { complain, onFiles } from "./api.js";

const RATE = 22050, LONGEST = 20_000; // samples a second; milliseconds

/**
 * Plays any sound that the browser can decode, so that it is checked, and returns it as a WAV
 * file in base64.
 * @param {Blob} sound
 */
async function wave(sound) {
  const speaker = new AudioContext({ sampleRate: RATE }), buffer = await speaker.decodeAudioData(await sound.arrayBuffer());
  if (1000 * buffer.duration > LONGEST + 1000) throw new Error(`the sound is over ${LONGEST / 1000} s`);
  const player = Object.assign(new AudioBufferSourceNode(speaker, { buffer }), { onended: () => speaker.close() });
  player.connect(speaker.destination);
  player.start();
  const samples = buffer.getChannelData(0);
  const size = 2 * samples.length, numbers = (/** @type {number[]} */ ...values) => new Uint32Array(values);
  const oneChannelOfPCM = 0x1_0001, twoBytesOf16Bits = 0x10_0002;
  const file = new Blob([
    "RIFF", numbers(36 + size), "WAVEfmt ", numbers(16, oneChannelOfPCM, RATE, 2 * RATE, twoBytesOf16Bits), "data", numbers(size),
    to16Bits(samples),
  ]);
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Makes a button record, and the input named after it take a sound file. It returns a function
 * that drops any sound still on its way, which would otherwise go to the next entry.
 * @type {(id: string, keep: (recording: string) => unknown) => () => void}
 */
export function onSound(id, keep) {
  /** @type {MediaRecorder | undefined} */
  let recorder;
  let dropped = 0;
  /** @param {Blob} sound */
  const convert = (sound, since = dropped) => wave(sound).then((recording) => since === dropped && keep(recording), complain);
  element(id).onclick = async () => {
    if (recorder?.state === "recording") return recorder.stop();
    const since = dropped, microphone = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(complain);
    if (!microphone) return;
    const started = new MediaRecorder(microphone);
    started.ondataavailable = ({ data }) => {
      for (const track of microphone.getTracks()) track.stop();
      element(id).textContent = word("record");
      if (since === dropped) convert(data, since);
    };
    recorder = started;
    started.start();
    setTimeout(() => started.stop(), since === dropped ? LONGEST : 0);
    element(id).textContent = word("recording");
  };
  onFiles(`${id}-file`, (file) => convert(file));
  return () => {
    dropped++;
    recorder?.stop();
  };
}
