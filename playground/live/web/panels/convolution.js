// The chips and the card's menus for convolution and pooling.

import { menu } from "../controls.js";
import { el } from "../dom.js";

export const CONVOLUTION_FORMULA =
  "z = Σ filter weight · pixel + bias, at every place   v = σ(z) there: the feature map";
export const POOLING_FORMULA =
  "Keeps the largest value of each 2 × 2 block of the feature maps before it.";

/** Convolutions need an image, so they come before any dense layer. @param {HiddenLayer[]} layers */
export const endOfConvolutions = (layers) =>
  layers.findLastIndex(({ kind }) => kind === "convolution") + 1;

/** @param {number} least @param {number} most @param {(n: number) => string} label */
const numbers = (least, most, label) =>
  new Map(
    Array.from({ length: most - least + 1 }, (_, i) => [
      String(least + i),
      { label: label(least + i) },
    ]),
  );

/** @param {Stage} stage @param {string} name @param {number} at
 * @param {(change: object) => void} set */
export function convolutionMenus({ player }, name, at, set) {
  const most = player.scene.image_side;
  const sizes = numbers(1, most, (n) => `${n} × ${n}`);
  const pools = numbers(1, most, (n) => (n > 1 ? `pool ${n}` : "no pool"));
  const size = menu(`Filter size of ${name}`, sizes, (value) => set({ size: Number(value) }));
  const pool = menu(`Pooling of ${name}`, pools, (value) => set({ pool: Number(value) }));
  [size.dataset.focus, pool.dataset.focus] = [`size ${at}`, `pool ${at}`];
  return {
    element: el("div", { class: "filter-menus" }, size, pool),
    /** @param {{ size: number, pool: number }} layer */
    show(layer) {
      [size.value, pool.value] = [String(layer.size), String(layer.pool)];
    },
  };
}
