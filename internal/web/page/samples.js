// Sound, as the programs take it.

/**
 * Returns a browser's samples, which run from -1 to 1, as 16-bit ones.
 * @param {ArrayLike<number>} samples
 */
export const to16Bits = (samples) => Int16Array.from(samples, (sample) => 32767 * Math.max(-1, Math.min(sample, 1)));
