// Records speech, or reads a sound file, as the WAV that a phrasebook holds.

import { word } from "../../../internal/web/page/language.js";
import { Refusal } from "../../../internal/web/page/request.js";
import { to16Bits } from "../../../internal/web/page/samples.js";

const RATE = 22050; // samples a second
const LONGEST = 20; // seconds

/** @param {Blob} sound */
async function decode(sound) {
  const bytes = await sound.arrayBuffer();
  return new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes).catch(() => {
    throw new Refusal(word("badSound"));
  });
}

/** @param {Blob} sound */
export async function play(sound) {
  const buffer = await decode(sound);
  const speaker = new AudioContext();
  const player = new AudioBufferSourceNode(speaker, { buffer });
  player.onended = () => speaker.close();
  player.connect(speaker.destination);
  player.start();
}

/**
 * Returns any sound that the browser can decode as a WAV file.
 * @param {Blob} sound
 */
export async function waveOf(sound) {
  const buffer = await decode(sound);
  if (buffer.duration > LONGEST + 1) throw new Refusal(word("longSound", { seconds: LONGEST }));
  const samples = to16Bits(buffer.getChannelData(0));
  const numbers = (/** @type {number[]} */ ...values) => new Uint32Array(values);
  const oneChannelOfPCM = 0x1_0001;
  const twoBytesOf16Bits = 0x10_0002;
  const format = numbers(16, oneChannelOfPCM, RATE, 2 * RATE, twoBytesOf16Bits);
  const size = samples.byteLength;
  return new Blob(["RIFF", numbers(36 + size), "WAVEfmt ", format, "data", numbers(size), samples]);
}

/** @param {Blob} file */
export async function toBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Starts recording, and returns a function that ends it and gives the sound. The microphone closes by itself
 * when the longest sound has been recorded.
 */
export async function record() {
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {
    throw new Refusal(word("noMicrophone"));
  });
  const recorder = new MediaRecorder(microphone);
  /** @type {Promise<Blob>} */
  const sound = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => {
      for (const track of microphone.getTracks()) track.stop();
      resolve(data);
    };
  });
  const stop = () => {
    recorder.stop();
    return sound;
  };
  recorder.start();
  setTimeout(stop, 1000 * LONGEST);
  return stop;
}
