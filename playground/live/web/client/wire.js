// Reads the replies that playground/live/common/wire.py packs.

/** By numpy's type codes. */
const ARRAYS = {
  b: Int8Array,
  B: Uint8Array,
  h: Int16Array,
  I: Uint32Array,
  L: Uint32Array, // on Windows
  f: Float32Array,
  d: Float64Array,
};

/** @param {ArrayBuffer} deflated @returns {Promise<unknown>} */
export async function unpack(deflated) {
  const inflating = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(inflating).arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  /** The last picture of each type and size. @type {Map<string, Int8Array | Int16Array>} */
  const pictures = new Map();
  return JSON.parse(header, (_, value) => {
    if (!value?.$) return value;
    const [code, offset, size] = /** @type {[keyof typeof ARRAYS, number, number]} */ (value.$);
    const array = new ARRAYS[code](buffer, 4 + length + offset, size);
    if (array instanceof Int8Array || array instanceof Int16Array) {
      const before = pictures.get(code + size);
      if (before) for (let i = 0; i < size; i++) array[i] += before[i];
      pictures.set(code + size, array);
    }
    return array;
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
