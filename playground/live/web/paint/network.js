// The edges of the network, and a map for each of its units.

import { figure, paintBars } from "./bars.js";
import { ImagePainter } from "./images.js";
import { Raster } from "./surface.js";

const [LARGEST, SMALLEST_IN_ONE_FILE, CAPTION] = [52, 20, 17];
const [LEAST_LINE, WIDEST_LINE] = [12, 130]; // of a caption beside a tile
export const MOST_BELOW = 7; // among more captions, it is unclear which tile each belongs to
const [SOLID, DASHED] = [[], [3, 4]];
const SKIP_RISE = 20;
const SMALL_GRADIENT = 1e-3; // if none is larger, all edges fade
const DECADES = 3; // below the largest gradient, at which an edge is at its thinnest

/**
 * @typedef {object} Column
 * @property {number} layer -1 for the inputs.
 * @property {Box[]} tiles
 * @property {number[]} ports For each unit, the height at which its edges meet the column.
 * @property {number} left
 * @property {number} right
 * @property {"below" | "beside"} [captions] Where they have room.
 */

/** @param {HiddenLayer} [layer] */
export const hasSkip = (layer) => layer?.kind === "dense" && Boolean(layer.skip);

/** For the inputs and the outputs: their captions go below the tiles, or else on the outer side.
 * @param {number} layer @param {number} units @param {Box} space @returns {Column} */
export function arrangeWithCaptions(layer, units, space) {
  const line = space.height / units;
  const isNarrow = space.width < 0.7 * WIDEST_LINE;
  if (units <= MOST_BELOW && line >= CAPTION + (isNarrow ? LEAST_LINE : SMALLEST_IN_ONE_FILE))
    return { ...arrange(layer, units, space, 1, CAPTION), captions: "below" };
  if (line < LEAST_LINE) return arrange(layer, units, space);
  const room = Math.min(0.62 * space.width, WIDEST_LINE);
  const rest = { ...space, x: space.x + (layer < 0 ? room : 0), width: space.width - room };
  return { ...arrange(layer, units, rest, 1), captions: "beside" };
}

/** One file of tiles if they fit, or else the grid that gives the largest.
 * @param {number} layer @param {number} units @param {Box} space @returns {Column} */
export function arrange(layer, units, space, mostFiles = 16, caption = 0) {
  /** @param {number} files */
  const pitchOf = (files) => {
    const across = files === 1 ? space.width * 0.8 : (space.width * 0.7) / files;
    return Math.floor(Math.min(space.height / Math.ceil(units / files), across, LARGEST * 1.2));
  };
  let files = 1;
  for (let more = 2; more <= mostFiles && pitchOf(files) < SMALLEST_IN_ONE_FILE; more++) {
    if (pitchOf(more) > pitchOf(files)) files = more;
  }
  const pitch = Math.max(pitchOf(files), 3);
  const rows = Math.ceil(units / files);
  const rowPitch = files === 1 ? Math.min(Math.floor(space.height / rows), pitch * 1.35) : pitch;
  const alone = Math.min(Math.floor(pitch / 1.2), rowPitch - caption);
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
  #images = new ImagePainter();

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
    this.outputPixels =
      isProbability && !scene.image_side ? colors.signedPixels(scene.key.depths, 0.92) : null;
    let end = 0;
    this.gaps = columns.slice(1).map((to, index) => {
      const [rows, units] = scene.shapes[to.layer];
      end += rows * units;
      const layer = scene.experiment.layers[to.layer];
      const kind = {
        isPlain: layer?.kind === "radial" || layer?.kind === "convolution",
        hasSkip: hasSkip(layer),
      };
      // After a convolution, each feature map feeds many rows of weights.
      const { tiles, ports } = columns[index];
      const spread = kind.isPlain ? 1 : (rows - 1) / tiles.length;
      const each = Array.from(
        { length: spread * tiles.length },
        (_, row) => ports[Math.floor(row / spread)],
      );
      const from = { ...columns[index], ports: each };
      return { from, spread, to, start: end - rows * units, end, units, ...kind };
    });
  }

  /**
   * @param {Frame} frame
   * @param {{ chosen: Pair | null, edge: Parameter | null, direction: "forward" | "back", sweep: number }} now
   * One point's flow has come the share `sweep` of its way.
   */
  paint(frame, now) {
    const { colors, gaps } = this;
    const { point, gradients } = frame;
    const context = this.surface.wiped();
    context.imageSmoothingEnabled = !frame.image;
    // How far the flow has come through each gap: 0 is not yet, and 1 is all the way.
    const passed = gaps.map((_, i) =>
      point ? now.sweep * gaps.length - (now.direction === "back" ? gaps.length - 1 - i : i) : 1,
    );
    this.#plainLinks(context);
    for (const gap of gaps) if (gap.hasSkip) this.#skip(context, gap.from, gap.to);
    this.#paintEdges(frame, now, passed);
    if (point) this.#paintValues(point, now.direction, passed);
    else this.#paintMaps(frame);
    if (frame.image) this.#images.paint(context, colors, this.columns, frame.image);
    const middles = gaps.map(({ from, to }) => (from.right + to.left) / 2);
    if (gradients) paintBars(this.surface, colors, middles, gradients);
  }

  /** @param {Frame} frame @param {Parameters<NetworkPainter["paint"]>[1]} now @param {number[]} passed */
  #paintEdges(frame, { chosen, edge, direction }, passed) {
    const { colors, gaps } = this;
    const { context } = this.surface;
    const values = frame.gradients?.edges ?? frame.point?.[direction] ?? frame.weights;
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 1e-38);
    const boldest = Math.max(largest, SMALL_GRADIENT);
    /** @param {number} size */
    const strength = (size) => {
      if (frame.gradients) return Math.max(1 + Math.log10(size / boldest) / DECADES, 0) ** 2;
      return frame.point ? Math.sqrt(size / largest) : 1 - Math.exp(-size / 4);
    };
    const faintest = frame.gradients ? 0.12 : 0.3;
    for (const { gap, row, unit, index } of this.#edges(frame)) {
      const [value, share] = [values[index], passed[gaps.indexOf(gap)]];
      const size = share > 0 ? strength(Math.abs(value)) : 0;
      const isUnderPointer = edge?.layer === gap.to.layer && edge.row === row && edge.unit === unit;
      const touchesChosen =
        (chosen?.[0] === gap.to.layer && chosen[1] === unit) ||
        (chosen?.[0] === gap.from.layer && chosen[1] === Math.floor(row / gap.spread));
      const isDimmed = share <= 0 || (chosen && !touchesChosen);
      const tile = Math.min(gap.from.tiles[0].width, gap.to.tiles[0].width);
      const width = value ? 0.5 + size * Math.max(tile / 9, 2) : 1;
      context.lineWidth = isUnderPointer ? width + 2 : width;
      context.globalAlpha = isUnderPointer ? 1 : (faintest + 0.6 * size) * (isDimmed ? 0.25 : 1);
      context.strokeStyle = value > 0 ? colors.positive : value ? colors.negative : colors.ink;
      context.setLineDash(value ? SOLID : DASHED);
      trace(context, gap.from, row, gap.to, unit);
      context.stroke();
      if (share <= 0 || share >= 1 || !value) continue;
      context.beginPath();
      context.arc(
        ...along(gap.from, row, gap.to, unit, direction === "back" ? 1 - share : share),
        1 + 4 * size,
        0,
        2 * Math.PI,
      );
      [context.fillStyle, context.globalAlpha] = [context.strokeStyle, 1];
      context.fill();
    }
    context.globalAlpha = 1;
    context.setLineDash(SOLID);
  }

  /** Each tile has the colour and the number of its unit's value or error, once the flow is there.
   * @param {OnePoint} point @param {string} direction @param {number[]} passed */
  #paintValues(point, direction, passed) {
    const { colors, columns } = this;
    const { context } = this.surface;
    const isBack = direction === "back";
    const values = isBack ? point.errors : point.values;
    const full = values.reduce((most, v) => Math.max(most, Math.abs(v)), isBack ? 1e-300 : 1);
    let index = isBack ? -columns[0].tiles.length : 0; // the inputs have no error
    columns.forEach(({ tiles }, column) => {
      const isReached = (passed[isBack ? column : column - 1] ?? 1) >= 1;
      context.font = `600 ${Math.min(tiles[0].width / 2.7, 13)}px ${colors.font}`;
      for (const { x, y, width, height } of tiles) {
        const value = isReached ? values[index] : undefined;
        index++;
        const depth = Math.sqrt(Math.abs(value ?? 0) / full) || 0;
        context.fillStyle = colors.ofCode(Math.round(75 * depth) * Math.sign(value ?? 0));
        context.fillRect(x, y, width, height);
        if (value === undefined || width < 22) continue;
        [context.fillStyle, context.textAlign, context.textBaseline] = [
          colors.ink,
          "center",
          "middle",
        ];
        context.fillText(figure(value), x + width / 2, y + height / 2 + 0.5, width - 2);
      }
    });
  }

  /** @param {Frame} frame */
  #paintMaps(frame) {
    const { colors, columns } = this;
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
    const [hit] = hits.sort(
      (a, b) => Math.abs(frame.weights[b.index]) - Math.abs(frame.weights[a.index]),
    );
    return (
      hit && {
        layer: hit.gap.to.layer,
        row: hit.row,
        unit: hit.unit,
        value: frame.weights[hit.index],
      }
    );
  }

  /** @param {Frame} frame */
  *#edges({ edges }) {
    let index = 0;
    for (let i = 0; i < edges.length; i++) {
      while (edges[i] >= this.gaps[index].end) index++;
      const gap = this.gaps[index];
      const place = edges[i] - gap.start;
      const [row, unit] = [Math.floor(place / gap.units), place % gap.units];
      yield { gap, row, unit, index: i };
    }
  }

  /** A radial unit has a centre, and a filter shares its weights, so their links are plain.
   * @param {CanvasRenderingContext2D} context */
  #plainLinks(context) {
    context.strokeStyle = this.colors.muted;
    context.globalAlpha = 0.2;
    context.lineWidth = 1;
    for (const { from, to, units } of this.gaps.filter((gap) => gap.isPlain)) {
      const links = from.tiles.length * units;
      const most = from.tiles.length > 32 ? 64 : 160;
      for (let link = 0; link < links; link += links > most ? Math.ceil(links / most) | 1 : 1) {
        trace(context, from, Math.floor(link / units), to, link % units);
        context.stroke();
      }
    }
  }

  /** An arc over a layer's weights, from its inputs to the sum with its outputs.
   * @param {CanvasRenderingContext2D} context @param {Column} from @param {Column} to */
  #skip(context, from, to) {
    const [start, end] = [from.tiles[0], to.tiles[0]];
    const [left, right] = [from.right - start.width / 4, to.left + end.width / 4];
    const top = Math.min(start.y, end.y) - SKIP_RISE;
    const [x, y] = [(left + right) / 2, 0.75 * top + (start.y + end.y) / 8];
    const arc = `M${left} ${start.y}C${left} ${top} ${right} ${top} ${right} ${end.y}`;
    const plus = new Path2D(`M${x - 3} ${y}h6m-3 -3v6M${x + 6} ${y}`);
    plus.arc(x, y, 6, 0, 2 * Math.PI);
    [context.strokeStyle, context.fillStyle] = [this.colors.ink, this.colors.paper];
    [context.globalAlpha, context.lineWidth] = [1, 1.4];
    context.stroke(new Path2D(`${arc}m-4.5 -4l4.5 4l2.5 -5.5`));
    context.fill(plus);
    context.stroke(plus);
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

/** The place that lies a share `t` of the way along the curve that `trace` draws.
 * @param {Column} from @param {number} source @param {Column} to @param {number} target
 * @param {number} t @returns {Pair} */
function along(from, source, to, target, t) {
  const across = t ** 3 + 1.5 * t * (1 - t);
  const down = t * t * (3 - 2 * t);
  const [start, end] = [from.ports[source], to.ports[target]];
  return [from.right + across * (to.left - from.right), start + down * (end - start)];
}
