// Canvases that are sharp on any screen, and pictures made of bytes.

import { el } from "../dom.js";

export class Surface {
  canvas = el("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  width = 0;
  height = 0;
  density = 1;

  /** Also wipes the canvas. @param {number} width @param {number} height */
  resize(width, height, density = Math.min(devicePixelRatio, 2)) {
    Object.assign(this, { width, height, density });
    this.canvas.width = Math.max(Math.round(width * density), 1);
    this.canvas.height = Math.max(Math.round(height * density), 1);
    this.context.scale(density, density);
    return this;
  }

  wiped() {
    this.context.clearRect(0, 0, this.width, this.height);
    return this.context;
  }
}

/** A picture with one pixel for each value, to be drawn scaled. */
export class Raster {
  #surface = new Surface();
  #image = new ImageData(1, 1);

  /** @param {Int8Array} codes @param {number} width @param {Uint32Array} pixels
   * @param {Uint8Array} [classes] */
  paint(codes, width, pixels, classes) {
    const height = codes.length / width;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      this.#surface.resize(width, height, 1);
    }
    const out = new Uint32Array(this.#image.data.buffer);
    if (classes) for (let i = 0; i < out.length; i++) out[i] = pixels[128 * classes[i] + codes[i]];
    else for (let i = 0; i < out.length; i++) out[i] = pixels[codes[i] & 255];
    this.#surface.context.putImageData(this.#image, 0, 0);
    return this.#surface.canvas;
  }
}

/** Every code from -127 to 127, for a colour bar. */
export const ALL_CODES = Int8Array.from({ length: 255 }, (_, i) => i - 127);

/** @param {CanvasRenderingContext2D} context @param {string} text @param {number} x @param {number} y
 * @param {CanvasTextAlign} align */
export function write(context, text, x, y, align = "center") {
  context.textAlign = align;
  context.textBaseline = "middle";
  context.fillText(text, x, y);
}

/** @param {CanvasRenderingContext2D} context @param {number[]} ends x, y, x, y. */
export function line(context, ...ends) {
  context.beginPath();
  context.moveTo(ends[0], ends[1]);
  context.lineTo(ends[2], ends[3]);
  context.stroke();
}

/** Round numbers between the two, at most about so many.
 * @param {number} low @param {number} high @param {number} most */
export function ticks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const gap = power * ([1, 2, 5].find((times) => (high - low) / (times * power) <= most) ?? 10);
  const first = Math.ceil(low / gap);
  const length = Math.min(Math.floor(high / gap) - first + 1, most + 1) || 0;
  return Array.from({ length }, (_, i) => (first + i) * gap);
}
