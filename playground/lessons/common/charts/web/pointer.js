// Presses, drags and strokes on a chart, reported in the units of its axes.
// A finger that sets off up or down scrolls the page instead, unless it starts on a visible handle.

const SVG = "http://www.w3.org/2000/svg";
const MOST_POINTS = 2000;
const PATIENCE = 400; // milliseconds; a move that changes nothing gets no answer
const FINGERTIP = 20; // pixels

/** @param {HTMLElement} grid @param {(index: number) => Figure} shown */
export function takePointer(grid, shown) {
  /** @type {(gesture: Gesture) => void} */
  let send = () => {};
  /** @type {Gesture | null} */
  let waiting = null;
  let timer = 0;
  let isDragging = false;

  // One gesture at a time is on its way, so a drag cannot pile up work on the server.
  const flush = () => {
    clearTimeout(timer);
    timer = waiting ? setTimeout(flush, PATIENCE) : 0;
    if (waiting) send(waiting);
    waiting = null;
  };
  /** @param {Gesture} gesture */
  const report = (gesture) => {
    waiting = gesture;
    if (!timer) flush();
  };

  /** @param {PointerEvent} press */
  const begin = (press) => {
    const chart = [...grid.children].findIndex((child) => press.composedPath().includes(child));
    const figure = chart < 0 ? null : shown(chart);
    if (!figure?.pointer || press.button || !press.isPrimary) return;
    const axes = new Axes(/** @type {PlotElement} */ (grid.children[chart]));
    if (!axes.holds(press)) return;
    press.preventDefault();
    press.stopPropagation();
    const handles = figure.data.find((trace) => trace.grab);
    const { index: grabbed = null, distance = Infinity } = handles
      ? axes.nearest(handles, press)
      : {};
    const trail = figure.pointer === "stroke" ? new Trail() : null;
    /** @type {[number, number][]} */
    const path = [];
    /** @param {PointerEvent} event */
    const follow = (event) => {
      isDragging = true;
      if (!trail) return report({ chart, grabbed, path: [axes.point(event)] });
      if (path.length < MOST_POINTS) path.push(axes.point(event));
      trail.extend(event);
    };
    grid.setPointerCapture(press.pointerId);
    grid.onpointermove = (event) => {
      if (!event.isPrimary) return;
      if (!isDragging && isSideways(press, event)) follow(press);
      if (isDragging) follow(event);
    };
    // The browser cancels a touch when it begins to scroll.
    grid.onpointerup = grid.onpointercancel = ({ type }) => {
      grid.onpointermove = grid.onpointerup = grid.onpointercancel = null;
      if (type === "pointerup" && !isDragging) follow(press);
      trail?.svg.remove();
      if (trail && isDragging) report({ chart, grabbed, path });
      isDragging = false;
    };
    const isOnHandle = distance < FINGERTIP && handles?.visible !== false;
    if (press.pointerType !== "touch" || isOnHandle) follow(press);
  };
  grid.addEventListener("pointerdown", begin, true);

  shareSwipes(grid, () => isDragging);

  return {
    /** @param {(gesture: Gesture) => void} sender */
    answered(sender) {
      send = sender;
      flush();
    },
  };
}

/** Plotly's 3-D views would keep every swipe from the page. They get the sideways ones.
 * @param {HTMLElement} grid @param {() => boolean} isDragging */
function shareSwipes(grid, isDragging) {
  let [start, isTurning] = [{ x: 0, y: 0 }, false];
  /** @param {TouchEvent} touch */
  const share = (touch) => {
    if (isDragging() && touch.cancelable) touch.preventDefault();
    touch.preventDefault = () => {};
    const now = { x: touch.touches[0].clientX, y: touch.touches[0].clientY };
    if (touch.type === "touchstart") [start, isTurning] = [now, false];
    else isTurning ||= isSideways(start, now);
    if (touch.type === "touchmove" && !isTurning) touch.stopPropagation();
  };
  grid.addEventListener("touchstart", share, { capture: true, passive: false });
  grid.addEventListener("touchmove", share, { capture: true, passive: false });
}

/** @param {{ x: number, y: number }} from @param {{ x: number, y: number }} to */
const isSideways = (from, to) =>
  Math.abs(to.x - from.x) > Math.max(Math.abs(to.y - from.y), FINGERTIP / 2);

/** Between the screen and a chart's first pair of axes, which must be linear. */
class Axes {
  /** @param {PlotElement} chart */
  constructor(chart) {
    this.box = /** @type {Element} */ (chart.querySelector(".nsewdrag")).getBoundingClientRect();
    /** @type {number[]} */
    this.extent = [...chart.layout.xaxis.range, ...chart.layout.yaxis.range];
  }

  /** @param {PointerEvent} event */
  holds({ x, y }) {
    const { left, right, top, bottom } = this.box;
    return x > left - 10 && x < right + 10 && y > top - 10 && y < bottom + 10;
  }

  /** @param {PointerEvent} event @returns {[number, number]} */
  point({ x, y }) {
    const { box } = this;
    const [left, right, bottom, top] = this.extent;
    const [across, up] = [(x - box.left) / box.width, (box.bottom - y) / box.height].map((share) =>
      Math.min(Math.max(share, 0), 1),
    );
    return [left + across * (right - left), bottom + up * (top - bottom)];
  }

  /** @param {Trace} trace @param {PointerEvent} event */
  nearest({ x, y }, event) {
    const { box } = this;
    const [left, right, bottom, top] = this.extent;
    const [atX, atY] = this.point(event);
    const distances = Array.from(x, (_, i) =>
      Math.hypot(
        ((x[i] - atX) * box.width) / (right - left),
        ((y[i] - atY) * box.height) / (top - bottom),
      ),
    );
    const distance = Math.min(...distances);
    return { index: distances.indexOf(distance), distance };
  }
}

class Trail {
  svg = document.createElementNS(SVG, "svg");
  #line = document.createElementNS(SVG, "polyline");

  constructor() {
    this.svg.classList.add("charts-trail");
    this.svg.append(this.#line);
    document.body.append(this.svg);
  }

  /** @param {PointerEvent} event */
  extend({ x, y }) {
    this.#line.points.appendItem(Object.assign(this.svg.createSVGPoint(), { x, y }));
  }
}
