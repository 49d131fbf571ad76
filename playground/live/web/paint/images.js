// The diagram over images: the input as one picture, and what goes beside each feature map.

import { Raster } from "./surface.js";

const GAP = 6;

/** The pixels as a square of tiles. @param {number} side @param {Box} space
 * @returns {import("./network.js").Column} */
export function arrangePixels(side, space) {
  const size = Math.max(Math.floor(Math.min(0.85 * space.width, space.height, 112) / side), 1);
  const left = Math.round(space.x + (space.width - size * side) / 2);
  const top = Math.round(space.y + (space.height - size * side) / 2);
  const tiles = Array.from({ length: side * side }, (_, i) => ({
    x: left + size * (i % side),
    y: top + size * Math.floor(i / side),
    width: size,
    height: size,
  }));
  const ports = tiles.map((_, i) => top + (size * (i + 0.5)) / side);
  return { layer: -1, tiles, ports, left, right: left + size * side };
}

/** Makes room for the filter on the left of each tile, and for the pooled map on its right.
 * @param {import("./network.js").Column} column @param {number} width @param {boolean} isPooled */
export function withRoomForFilters(column, width, isPooled) {
  const size = column.tiles[0].width;
  if (column.right - column.left > size) return column; // a grid has no room
  const room = Math.floor(Math.min(0.8 * size + GAP, (width - size) / 2));
  return { ...column, left: column.left - room, right: column.right + (isPooled ? room : 0) };
}

export class ImagePainter {
  #pixels = new Raster();
  #filters = new Raster();
  #pooled = new Raster();

  /** @param {CanvasRenderingContext2D} context @param {import("./colors.js").Colors} colors
   * @param {import("./network.js").Column[]} columns @param {ImageFrame} image */
  paint(context, colors, [inputs, first], { pixels, filters, pooled }) {
    const [width, side] = [inputs.right - inputs.left, Math.sqrt(pixels.length)];
    const picture = this.#pixels.paint(pixels, side, colors.inkPixels);
    Object.assign(context, { strokeStyle: colors.muted, lineWidth: 1 });
    context.drawImage(picture, inputs.left, inputs.tiles[0].y, width, width);
    context.strokeRect(inputs.left - 0.5, inputs.tiles[0].y - 0.5, width + 1, width + 1);

    const room = first.tiles[0].x - first.left - GAP;
    if (room <= 0) return;
    /** @param {Raster} raster @param {Int8Array} codes @param {number} x */
    const beside = (raster, codes, x) => {
      const size = Math.sqrt(codes.length / first.tiles.length);
      const all = raster.paint(codes, size, colors.unitPixels);
      first.tiles.forEach(({ y, height }, i) => {
        const top = Math.round(y + (height - room) / 2);
        context.drawImage(all, 0, i * size, size, size, x, top, room, room);
      });
    };
    if (filters) beside(this.#filters, filters, first.left);
    if (pooled) beside(this.#pooled, pooled, first.right - room);
  }
}
