// The palette, blended for the light or the dark theme.

/** @typedef {number[]} Rgb */

/** @param {string} color @returns {Rgb} */
const rgb = (color) =>
  color.startsWith("#")
    ? [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16))
    : (color.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);

/** @param {Rgb} from @param {Rgb} to @param {number} share */
const blend = (from, to, share) => from.map((v, i) => Math.round(v + share * (to[i] - v)));

/** @param {Rgb} color */
const css = (color) => `rgb(${color.join(",")})`;

/** One pixel of an ImageData. @param {Rgb} color */
const pixel = ([red, green, blue]) => ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;

export const EVEN_DEPTHS = Float64Array.from({ length: 128 }, (_, code) => code / 127);

export class Colors {
  /** @param {string[]} palette @param {HTMLElement} themed */
  constructor(palette, themed) {
    const style = getComputedStyle(themed);
    const [ink, paper] = [rgb(style.color), rgb(style.backgroundColor)];
    this.isDark = ink[1] > paper[1];
    this.computedInk = style.color;
    this.font = style.fontFamily;
    this.ink = css(ink);
    this.paper = css(paper);
    this.muted = css(blend(paper, ink, 0.7));
    this.faint = css(blend(paper, ink, 0.12));
    this.neutral = blend(paper, ink, this.isDark ? 0.08 : 0.03);
    this.hues = palette.map((hex) => blend(rgb(hex), [255, 255, 255], this.isDark ? 0.18 : 0));
    this.classes = this.hues.map(css);
    this.negative = this.classes[0];
    this.positive = this.classes[1];
    this.gradient = this.classes[2];
    this.heldOut = this.isDark ? "#ff4d73" : "#d1124a"; // a red that no class has
    this.unitPixels = this.signedPixels(EVEN_DEPTHS, 0.92);
    this.inkPixels = Uint32Array.from({ length: 256 }, (_, code) =>
      pixel(blend(paper, ink, code < 128 ? code / 127 : 0)),
    );
  }

  /** Hands the colours that the style sheet needs to it. @param {HTMLElement} root */
  applyTo({ style }) {
    style.colorScheme = this.isDark ? "dark" : "light";
    style.setProperty("--negative", this.negative);
    style.setProperty("--positive", this.positive);
    style.setProperty("--gradient", this.gradient);
    style.setProperty("--held-out", this.heldOut);
    return this;
  }

  /** The pixel for each signed byte, to be indexed by `code & 255`.
   * @param {Float64Array} depths @param {number} strength */
  signedPixels(depths, strength) {
    return Uint32Array.from({ length: 256 }, (_, byte) => {
      const size = Math.min(byte < 128 ? byte : 256 - byte, 127);
      return pixel(blend(this.neutral, this.hues[byte < 128 ? 1 : 0], strength * depths[size]));
    });
  }

  /** The pixel for each class and code, to be indexed by `128 * class + code`.
   * @param {Float64Array} depths @param {number} strength */
  classPixels(depths, strength) {
    return Uint32Array.from({ length: 128 * this.hues.length }, (_, index) =>
      pixel(blend(this.neutral, this.hues[index >> 7], strength * depths[index & 127])),
    );
  }

  /** The colour of a signed byte. @param {number} code */
  ofCode(code) {
    const value = this.unitPixels[code & 255];
    return css([value & 255, (value >> 8) & 255, (value >> 16) & 255]);
  }
}
