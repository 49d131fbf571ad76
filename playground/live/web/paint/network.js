// The edges of the network, and a map for each of its units.

import { Raster } from "./surface.js";

const [LARGEST, SMALLEST_IN_ONE_FILE, CAPTION] = [52, 20, 17];
const [SOLID, DASHED] = [[], [3, 4]];

/**
 * @typedef {object} Column
 * @property {number} layer -1 for the inputs.
 * @property {Box[]} tiles
 * @property {number[]} ports For each unit, the height at which its edges meet the column.
 * @property {number} left
 * @property {number} right
 */

/** One file of tiles if they fit, or else the grid that gives the largest.
 * @param {number} layer @param {number} units @param {Box} space @param {boolean} hasCaptions
 * @returns {Column} */
export function arrange(layer, units, space, hasCaptions) {
  /** @param {number} files */
  const pitchOf = (files) => {
    const across = files === 1 ? space.width * 0.8 : (space.width * 0.7) / files;
    return Math.floor(Math.min(space.height / Math.ceil(units / files), across, LARGEST * 1.2));
  };
  let files = 1;
  for (let more = 2; more <= 16 && pitchOf(files) < SMALLEST_IN_ONE_FILE; more++) {
    if (pitchOf(more) > pitchOf(files)) files = more;
  }
  const pitch = Math.max(pitchOf(files), 3);
  const rows = Math.ceil(units / files);
  const rowPitch = files === 1 ? Math.min(Math.floor(space.height / rows), pitch * 1.35) : pitch;
  const alone = Math.min(Math.floor(pitch / 1.2), hasCaptions ? rowPitch - CAPTION : pitch);
  const size = files === 1 ? Math.max(alone, 2) : pitch - (pitch > 14 ? 2 : 1);
  const width = (files - 1) * pitch + size;
  const left = Math.round(space.x + (space.width - width) / 2);
  const top = space.y + (space.height - (rows - 1) * rowPitch - size) / 2;
  const tiles = Array.from({ length: units }, (_, unit) => ({
    x: left + (unit % files) * pitch,
    y: Math.round(top + Math.floor(unit / files) * rowPitch),
    width: size,
    height: size,
  }));
  const ports = tiles.map(({ y }, unit) => y + (size * ((unit % files) + 0.5)) / files);
  return { layer, tiles, ports, left, right: left + width };
}

export class NetworkPainter {
  #units = new Raster();
  #inputs = new Raster();
  #output = new Raster();

  /** @param {import("./surface.js").Surface} surface @param {Scene} scene
   * @param {import("./colors.js").Colors} colors @param {Column[]} columns Dropout has none. */
  constructor(surface, scene, colors, columns) {
    this.surface = surface;
    this.colors = colors;
    this.columns = columns;
    const side = Math.sqrt(scene.feature_maps.length / columns[0].tiles.length);
    this.inputMaps = this.#inputs.paint(scene.feature_maps, side, colors.unitPixels);
    // A lone probability is what the plane shows, and the plane moves with far more cells.
    const isProbability = scene.shapes.at(-1)?.[1] === 1 && scene.experiment.output === "sigmoid";
    this.outputPixels = isProbability ? colors.signedPixels(scene.key.depths, 0.92) : null;
    let end = 0;
    this.gaps = columns.slice(1).map((to, index) => {
      const [rows, units] = scene.shapes[to.layer];
      end += rows * units;
      const isRadial = scene.experiment.layers[to.layer]?.kind === "radial";
      return { from: columns[index], to, start: end - rows * units, end, units, isRadial };
    });
  }

  /** @param {Frame} frame @param {Pair | null} chosen */
  paint(frame, chosen) {
    const { colors, columns } = this;
    const context = this.surface.wiped();
    this.#radialLinks(context);
    for (const { gap, row, unit, weight } of this.#edges(frame)) {
      const size = 1 - Math.exp(-Math.abs(weight) / 4);
      const touchesChosen =
        (chosen?.[0] === gap.to.layer && chosen[1] === unit) ||
        (chosen?.[0] === gap.from.layer && chosen[1] === row);
      const tile = Math.min(gap.from.tiles[0].width, gap.to.tiles[0].width);
      context.lineWidth = weight ? 0.5 + size * Math.max(tile / 9, 2) : 1;
      context.globalAlpha = (0.3 + 0.6 * size) * (chosen && !touchesChosen ? 0.25 : 1);
      context.strokeStyle = weight > 0 ? colors.positive : weight ? colors.negative : colors.ink;
      context.setLineDash(weight ? SOLID : DASHED);
      trace(context, gap.from, row, gap.to, unit);
      context.stroke();
    }
    context.globalAlpha = 1;
    context.setLineDash(SOLID);
    const tiles = columns.slice(1).flatMap((column) => column.tiles);
    const side = Math.sqrt(frame.maps.length / tiles.length);
    this.#tiles(this.inputMaps, columns[0].tiles);
    this.#tiles(this.#units.paint(frame.maps, side, colors.unitPixels), tiles);
    if (!this.outputPixels) return;
    const { codes } = frame.plane;
    const output = this.#output.paint(codes, Math.sqrt(codes.length), this.outputPixels);
    this.#tiles(output, tiles.slice(-1));
  }

  /** The strongest edge that passes through a point. @param {Frame} frame @param {Pair} point */
  edgeAt(frame, point) {
    const { context, density } = this.surface;
    context.lineWidth = 7;
    const hits = [...this.#edges(frame)].filter(({ gap, row, unit }) => {
      trace(context, gap.from, row, gap.to, unit);
      return context.isPointInStroke(point[0] * density, point[1] * density);
    });
    const [hit] = hits.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
    return hit && { layer: hit.gap.to.layer, row: hit.row, unit: hit.unit };
  }

  /** @param {Frame} frame */
  *#edges({ edges, weights }) {
    let index = 0;
    for (let i = 0; i < edges.length; i++) {
      while (edges[i] >= this.gaps[index].end) index++;
      const gap = this.gaps[index];
      const place = edges[i] - gap.start;
      const [row, unit] = [Math.floor(place / gap.units), place % gap.units];
      yield { gap, row, unit, weight: weights[i] };
    }
  }

  /** A radial unit has a centre in place of weights, so its links are plain.
   * @param {CanvasRenderingContext2D} context */
  #radialLinks(context) {
    context.strokeStyle = this.colors.muted;
    context.globalAlpha = 0.2;
    context.lineWidth = 1;
    for (const { from, to, units } of this.gaps.filter((gap) => gap.isRadial)) {
      const links = from.tiles.length * units;
      for (let link = 0; link < links; link += links > 160 ? Math.ceil(links / 160) | 1 : 1) {
        trace(context, from, Math.floor(link / units), to, link % units);
        context.stroke();
      }
    }
  }

  /** @param {HTMLCanvasElement} maps One square above another. @param {Box[]} tiles */
  #tiles(maps, tiles) {
    const side = maps.width;
    tiles.forEach(({ x, y, width, height }, i) => {
      this.surface.context.drawImage(maps, 0, i * side, side, side, x, y, width, height);
    });
  }
}

/** @param {CanvasRenderingContext2D} context @param {Column} from @param {number} source
 * @param {Column} to @param {number} target */
function trace(context, from, source, to, target) {
  const middle = (from.right + to.left) / 2;
  const [start, end] = [from.ports[source], to.ports[target]];
  context.beginPath();
  context.moveTo(from.right, start);
  context.bezierCurveTo(middle, start, middle, end, to.left, end);
}
