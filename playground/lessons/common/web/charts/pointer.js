// Presses, drags and strokes on a chart, reported in the units of its axes.
// A finger that sets off up or down scrolls the page instead, unless it starts on a visible handle.

const SVG = "http://www.w3.org/2000/svg";
const MOST_POINTS = 2000;
const FINGERTIP = 20; // pixels

/** @param {HTMLElement} grid @param {(index: number) => Figure} shown
 * @param {import("../actions.js").Actions} actions */
export function takePointer(grid, shown, actions) {
  let isDragging = false;

  /** The chart under the pointer, if it takes gestures there. @param {PointerEvent} event */
  const target = (event) => {
    const plots = [...grid.children].map(
      ({ firstChild }) => /** @type {PlotElement} */ (firstChild),
    );
    const chart = plots.findIndex(
      (plot) => plot._fullLayout && event.composedPath().includes(plot),
    );
    const figure = chart < 0 ? null : shown(chart);
    if (!figure?.pointer) return null;
    const axes = new Axes(plots[chart]);
    if (!axes.holds(event)) return null;
    const handles = figure.data.find((trace) => trace.grab);
    const { index = null, distance = Infinity } = handles ? axes.nearest(handles, event) : {};
    const isNear = distance < FINGERTIP;
    if (figure.pointer === "handles" && !isNear) return null;
    const grabbed = isNear || handles?.grab !== "near" ? index : null;
    const isOnHandle = isNear && (handles?.grab === "near" || handles?.visible !== false);
    return { chart, axes, grabbed, isOnHandle, isStroke: figure.pointer === "stroke" };
  };

  /** @param {PointerEvent} press */
  const begin = (press) => {
    const taken = press.isPrimary && !press.button && target(press);
    if (!taken) return;
    const { chart, axes, grabbed, isOnHandle, isStroke } = taken;
    press.preventDefault();
    press.stopPropagation();
    const trail = isStroke ? new Trail() : null;
    /** @type {[number, number][]} */
    let path = [];
    /** @param {PointerEvent} event */
    const follow = (event) => {
      isDragging = true;
      if (!trail) path = [];
      if (path.length < MOST_POINTS) path.push(axes.point(event));
      if (trail) trail.extend(event);
      else actions.hold({ gesture: { chart, grabbed, path } });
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
      if (isDragging) actions.release({ gesture: { chart, grabbed, path } });
      isDragging = false;
    };
    if (press.pointerType !== "touch" || isOnHandle) follow(press);
  };
  grid.addEventListener("pointerdown", begin, true);
  grid.addEventListener("pointermove", (event) => {
    if (!isDragging) grid.toggleAttribute("data-handle", Boolean(target(event)?.isOnHandle));
  });
  shareSwipes(grid, () => isDragging);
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
    ).map((distance) => (Number.isNaN(distance) ? Infinity : distance));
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
