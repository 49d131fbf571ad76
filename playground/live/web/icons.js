// Line icons on a grid of 20 by 20.

export const ICONS = {
  play: "M6.5 4.2v11.6L16 10z",
  pause: "M6 4.5h2v11H6zM12 4.5h2v11h-2z",
  step: "M5 5v10l7.5-5zM15 5v10",
  reset: "M4.2 8A6.2 6.2 0 1 1 4.5 12.8M3.8 3.5V8h4.5",
  dice: "M4 4h12v12H4zM7.3 7.3h.1M12.7 7.3h.1M10 10h.1M7.3 12.7h.1M12.7 12.7h.1",
  undo: "M7.5 4 4 7.5 7.5 11M4 7.5h8a4 4 0 0 1 0 8H9",
  redo: "M12.5 4 16 7.5 12.5 11M16 7.5H8a4 4 0 0 0 0 8h3",
  download: "M10 3.5v9M6.5 9.5 10 13l3.5-3.5M4 16.5h12",
  upload: "M10 13V4M6.5 7 10 3.5 13.5 7M4 16.5h12",
  share: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  eraser: "M8 16l-4.5-4.5 8-8 5.5 5.5-7 7M7 8l5.5 5.5M8 16h8",
  pencil: "M4 16l1-4 8.5-8.5 3 3L8 15zM11.5 5.5l3 3",
  close: "M6 6l8 8M14 6l-8 8",
  left: "M12 5.5 7.5 10l4.5 4.5",
  right: "M8 5.5l4.5 4.5L8 14.5",
  minus: "M5.5 10h9",
  plus: "M5.5 10h9M10 5.5v9",
  grip: "M7.5 5.5h.1M12.5 5.5h.1M7.5 10h.1M12.5 10h.1M7.5 14.5h.1M12.5 14.5h.1",
  info: "M10 3a7 7 0 1 0 .01 0M10 9.5v4M10 6.7v.1",
  lock: "M5 9h10v7.5H5zM7 9V6.5a3 3 0 0 1 6 0V9",
  skip: "M3 14C4 3 16 3 17 14M13.5 11.5 17 14l1.8-3.8M8 14h4",
  radial: "M1 15c6 0 5.5-11 9-11s3 11 9 11",
  convolution: "M3 3h14v14H3zM3 7.7h9.3V17M7.7 3v9.3H17",
  pooling: "M2 5h10v10H2zM7 5v10M2 10h10M15 8h4v4h-4z",
  dropout: "M5 5h.1M15 5h.1M5 15h.1M15 15h.1M7.5 7.5l5 5M12.5 7.5l-5 5",
};

/** @param {string} outline */
export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return svg;
}

/** The graph of a function, from its values at even spacing. @param {Float64Array} values */
export function graph(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = Array.from(values, (value, i) => [
    1 + (18 * i) / (values.length - 1),
    16 - (12 * (value - low)) / (high - low),
  ]);
  return `M${points.join("L")}`;
}
