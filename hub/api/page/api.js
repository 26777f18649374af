// The hub's API as its page uses it. openapi.yaml describes each answer.

import { request } from "../../../internal/web/page/request.js";

/**
 * @typedef {{running: boolean, done: number, total: number, version?: string, texts?: string[]}} Training
 * @typedef {{id: string, version: string, broker: boolean, cameras: number, capacity: number, authority: boolean,
 *   key: string, signs: boolean, training: Training}} Hub
 * @typedef {{id: string, group: string, url: string, rotate: number, mirrored: boolean, revoked: boolean, hub: string}} Camera
 * @typedef {"working" | "attention" | "down" | "starting" | "unknown"} Status
 * @typedef {{name: string, site: string, note: string, group: string, status: Status, causes: string[], detail?: string,
 *   up: boolean, seen: number, called?: number, runs: string, behind: boolean, camera?: Camera,
 *   state: {call?: string}, stats: {version?: string, camera_fps: number, celsius?: number, unspoken: number},
 *   release: {serial: number, trouble?: string, withdrawn?: boolean},
 *   counts: {sure: number, unsure: number, unknown: number}}} Counter
 * @typedef {{hash: string, name: string, made: number, size: number, entries: number}} Version
 * @typedef {{group: string, serial: number, phrasebook: string, action: string, who?: string, name?: string, only?: string[]}} Rollout
 * @typedef {{hub: Hub, counters: Counter[], answers: boolean}} Fleet what every page is drawn from
 */

/**
 * @template Answer
 * @param {string} method
 * @param {string[]} path
 * @param {{body?: object, query?: Record<string, string>}} [parts]
 * @returns {Promise<Answer>}
 */
export const call = (method, path, parts) => request(method, ["api", ...path].map(encodeURIComponent).join("/"), parts);

/** Has the page ask the hub afresh. */
export const refresh = () => dispatchEvent(new Event("refresh"));

/** Has the page drawn again from what it knows. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/**
 * Changes something, and has the page show that.
 * @type {typeof call}
 */
export const change = (method, path, parts) => call(method, path, parts).finally(refresh);
