// Reads the figures that encoding.py sends, and picks out one frame of them.

import { themed } from "./theme.js";

const [TOP_LEVEL, GAP] = [254, 255];

/** @param {string[]} parts @param {Theme} theme @returns {Figure} */
export function parse(parts, theme) {
  const [figure, ...data] = parts.map((text) => parsePart(text, theme));
  return { ...figure, data };
}

/** @param {string} text @param {Theme} theme */
function parsePart(text, theme) {
  return JSON.parse(text, (key, value) => {
    if (key.endsWith("color") && typeof value === "string") return themed(value, theme);
    if (key.endsWith("color") && Array.isArray(value)) {
      return value.map((color) => themed(color, theme));
    }
    if (value?.$array !== undefined) {
      return nested(new Float32Array(bytesOf(value.$array).buffer), value.shape);
    }
    if (value?.$levels === undefined) return value;
    const [levels, [low, high]] = [bytesOf(value.$levels), value.scale];
    const values = new Float32Array(levels.length);
    for (let i = 0; i < levels.length; i++) {
      values[i] = levels[i] === GAP ? Number.NaN : low + ((high - low) * levels[i]) / TOP_LEVEL;
    }
    return nested(values, value.shape);
  });
}

/** @param {string} base64 */
function bytesOf(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** @param {Float32Array} flat @param {number[]} shape @returns {unknown} */
function nested(flat, [length, ...inner]) {
  if (!inner.length) return flat;
  const size = flat.length / length;
  return Array.from({ length }, (_, i) => nested(flat.subarray(i * size, (i + 1) * size), inner));
}

/** @param {unknown} value */
const isLeaf = (value) => typeof value !== "object" || !value || ArrayBuffer.isView(value);

/** Always a copy, because Plotly writes in what it is given.
 * @param {any} value @param {number} frame @param {number} frames @returns {any} */
export function atFrame(value, frame, frames) {
  if (isLeaf(value)) return value;
  if (Array.isArray(value)) return value.map((part) => atFrame(part, frame, frames));
  const { $moving, $growing } = value;
  if ($moving) return atFrame($moving[Math.min(frame, $moving.length - 1)], frame, frames);
  if ($growing) {
    const share = frames > 1 ? frame / (frames - 1) : 1;
    return $growing.slice(0, 1 + Math.round(share * ($growing.length - 1)));
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, atFrame(part, frame, frames)]),
  );
}

/** @param {any} value @returns {boolean} */
export const moves = (value) =>
  !isLeaf(value) && Boolean(value.$moving || value.$growing || Object.values(value).some(moves));
