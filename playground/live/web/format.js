// Numbers to text, and back.

/** To so many significant digits, with a true minus sign. @param {number} value */
export function number(value, digits = 3) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const isPlain = size === 0 || (size >= 1e-4 && size < 1e6);
  return (isPlain ? String(rounded) : rounded.toExponential())
    .replace("e+", "e")
    .replace(/-/g, "−");
}

/** The same with its trailing zeros, for a figure that changes in place. @param {number} value */
export function steady(value, digits = 3) {
  const size = Math.abs(value);
  const isPlain = size === 0 || (size >= 1e-4 && size < 10 ** digits);
  const text = isPlain ? value.toPrecision(digits) : value.toExponential(digits - 1);
  return text.replace("e+", "e").replace(/-/g, "−");
}

const grouped = new Intl.NumberFormat("en");

/** @param {number} value */
export const count = (value) => grouped.format(value);

/** Rounded down, so that 100% means every point. @param {number} share */
export const percent = (share) => `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;

/** @param {number} limit In bytes. */
export const tooLarge = (limit) => `The file is larger than the limit of ${limit / 1e6} MB.`;

/** @param {number} index */
export const subscript = (index) => String(index).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[+digit]);

/** @param {string} name */
export const inputName = (name) => (/^x\d$/.test(name) ? `x${subscript(+name[1])}` : name);

/** @param {string} label */
export const className = (label) => (/^[-+]?[\d.]+$/.test(label) ? `class ${label}` : label);

/** A comma groups the digits of a whole number, and is the decimal mark of any other.
 * @param {string} text @returns {number} NaN if the text is no number. */
export function parse(text, isWhole = false) {
  const plain = text.replace(/−/g, "-").replace(/\s|%$/g, "");
  const digits = isWhole ? plain.replace(/,(?=\d{3}\b)/g, "") : plain.replace(",", ".");
  const value = digits ? Number(digits) : Number.NaN;
  return (isWhole ? Number.isInteger(value) : Number.isFinite(value)) ? value : Number.NaN;
}
