// The line between the classes, traced through the cells that the server coloured.

/** In cell units, where the centre of the first cell is (0, 0).
 * @param {Frame["plane"]} plane @param {Float64Array} leads */
export function boundary({ codes, winners }, leads) {
  const side = Math.sqrt(codes.length);
  const classOf = winners ?? Uint8Array.from(codes, (code) => (code > 0 ? 1 : 0));
  const path = new Path2D();
  /** @type {Pair[]} */
  let crossings = [];

  /** Between two cells of different classes, the line lies where their leads balance.
   * @param {number} from @param {number} to */
  const cross = (from, to) => {
    if (classOf[from] === classOf[to]) return;
    const [here, there] = [leads[Math.abs(codes[from])], leads[Math.abs(codes[to])]];
    const share = here / (here + there || 1);
    const [column, row] = [from % side, Math.floor(from / side)];
    crossings.push(to === from + 1 ? [column + share, row] : [column, row + share]);
  };

  for (let row = 0; row < side - 1; row++) {
    for (let a = row * side; a < (row + 1) * side - 1; a++) {
      const [b, c, d] = [a + 1, a + side, a + side + 1];
      const own = classOf[a];
      if (own === classOf[b] && own === classOf[c] && own === classOf[d]) continue;
      crossings = [];
      cross(a, b);
      cross(b, d);
      cross(c, d);
      cross(a, c);
      const [x, y] = [0, 1].map(
        (axis) => crossings.reduce((sum, point) => sum + point[axis], 0) / crossings.length,
      );
      for (const point of crossings.length === 2 ? crossings.slice(1) : crossings) {
        path.moveTo(...point);
        if (crossings.length === 2) path.lineTo(...crossings[0]);
        else path.lineTo(x, y);
      }
    }
  }
  return path;
}
