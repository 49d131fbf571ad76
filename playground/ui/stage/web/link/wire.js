// Reads the replies that playground/live/wire.py packs.

/** By numpy's type codes. */
const ARRAYS = {
  b: Int8Array,
  B: Uint8Array,
  I: Uint32Array,
  L: Uint32Array, // on Windows
  f: Float32Array,
  d: Float64Array,
};

/** @param {ArrayBuffer} buffer @returns {Reply} */
export function unpack(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(header, (_, value) => {
    if (!value?.$) return value;
    const [code, offset, count] = /** @type {[keyof typeof ARRAYS, number, number]} */ (value.$);
    return new ARRAYS[code](buffer, 4 + length + offset, count);
  });
}

/** @param {Blob} blob @returns {Promise<string>} */
export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob]));
  });
}
