// Reads the figures that the charts package sends, and picks out one frame of them.

import { themed } from "./theme.js";

/** @param {string} text @param {Theme} theme @returns {Figure} */
export function parse(text, theme) {
  return JSON.parse(text, (key, value) => {
    if (key.endsWith("color") && typeof value === "string") return themed(value, theme);
    if (key.endsWith("color") && Array.isArray(value)) {
      return value.map((color) => themed(color, theme));
    }
    if (typeof value?.$array !== "string") return value;
    const characters = atob(value.$array);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return nested(new Float32Array(bytes.buffer), value.shape);
  });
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
