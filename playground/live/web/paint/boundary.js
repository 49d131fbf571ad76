// The line between the classes, traced through the cells that the server coloured.

const FINE = 100; // cells along a side, from which a cell is about as small as a pixel
const [FEW_ROUNDS, MANY_ROUNDS] = [6, 60];

/**
 * @typedef {object} Crossing Where the line passes between the centres of two cells.
 * @property {Pair} at
 * @property {number} axis The one along which it lies between them.
 * @property {number} least
 * @property {number} most
 * @property {Crossing[]} neighbours
 */

/** In cell units, where the centre of the first cell is (0, 0).
 * @param {Frame["plane"]} plane @param {Float64Array} leads */
export function boundary({ codes, winners }, leads) {
  const side = Math.sqrt(codes.length);
  const classOf = winners ?? Uint8Array.from(codes, (code) => (code > 0 ? 1 : 0));
  /** @type {Map<number, Crossing>} */
  const crossings = new Map();
  /** A code is a lead that was rounded up, so it stands for the middle of its range.
   * @param {number} code */
  const lead = (code) => (leads[Math.abs(code)] + leads[Math.min(Math.abs(code - 1), 127)]) / 2;

  /** The line lies where the two cells' leads balance, give or take their rounding.
   * @param {number} from @param {number} axis */
  const cross = (from, axis) => {
    const to = from + (axis ? side : 1);
    if (classOf[from] === classOf[to]) return [];
    let crossing = crossings.get(2 * from + axis);
    if (!crossing) {
      const share = lead(codes[from]) / (lead(codes[from]) + lead(codes[to]));
      const slack = side > FINE ? 1 : 1 / (Math.abs(codes[from]) + Math.abs(codes[to]));
      /** @type {Pair} */
      const at = [from % side, Math.floor(from / side)];
      const [least, most] = [Math.max(share - slack, 0), Math.min(share + slack, 1)];
      crossing = { at, axis, least: at[axis] + least, most: at[axis] + most, neighbours: [] };
      at[axis] += share;
      crossings.set(2 * from + axis, crossing);
    }
    return [crossing];
  };

  /** For each square of four centres, the crossings on its sides. @type {Crossing[][]} */
  const squares = [];
  for (let row = 0; row < side - 1; row++) {
    for (let a = row * side; a < (row + 1) * side - 1; a++) {
      const own = classOf[a];
      if (own === classOf[a + 1] && own === classOf[a + side] && own === classOf[a + side + 1]) {
        continue;
      }
      const square = [...cross(a, 0), ...cross(a + 1, 1), ...cross(a + side, 0), ...cross(a, 1)];
      squares.push(square);
      if (square.length > 2) continue;
      square[0].neighbours.push(square[1]);
      square[1].neighbours.push(square[0]);
    }
  }
  straighten([...crossings.values()], side > FINE ? MANY_ROUNDS : FEW_ROUNDS);

  const path = new Path2D();
  for (const square of squares) {
    const [x, y] = [0, 1].map(
      (i) => square.reduce((sum, { at }) => sum + at[i], 0) / square.length,
    );
    for (const { at } of square.length > 2 ? square : square.slice(1)) {
      path.moveTo(...at);
      if (square.length > 2) path.lineTo(x, y);
      else path.lineTo(...square[0].at);
    }
  }
  return path;
}

/** Pulls the line taut, so that it is no staircase. Each crossing stays between its two cells.
 * @param {Crossing[]} crossings @param {number} rounds */
function straighten(crossings, rounds) {
  const inner = crossings.filter(({ neighbours }) => neighbours.length === 2);
  for (let round = 0; round < rounds; round++) {
    for (const { at, axis, least, most, neighbours } of inner) {
      const [a, b, other] = [neighbours[0].at, neighbours[1].at, 1 - axis];
      const share = (at[other] - a[other]) / (b[other] - a[other]);
      if (!(share >= 0 && share <= 1)) continue;
      at[axis] = Math.min(Math.max(a[axis] + share * (b[axis] - a[axis]), least), most);
    }
  }
}
