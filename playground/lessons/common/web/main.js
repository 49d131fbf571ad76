// A lesson's view. Streamlit calls `update` again whenever the data or the theme changes.

import { element } from "./element.js";
import { SceneView } from "./scene.js";

/** @type {{ styled: Promise<unknown>, plotly: Promise<unknown> } | undefined} */
let loading;
/** @type {WeakMap<HTMLElement, SceneView>} */
const views = new WeakMap();

/** @param {SceneComponent} component @param {URL} appRoot */
export function update(component, appRoot) {
  const { parentElement, data } = component;
  loading ??= {
    styled: Promise.all(["scene.css", "controls.css", "charts/charts.css"].map(loadStyle)),
    plotly: load(element("script", { src: new URL(data.library, appRoot).href })),
  };
  const view = views.get(parentElement) ?? new SceneView(parentElement, appRoot, loading);
  views.set(parentElement, view);
  view.update(component);
}

/** @param {SceneComponent} component */
export function unmount({ parentElement }) {
  views.get(parentElement)?.close();
  views.delete(parentElement);
}

/** @param {string} path */
const loadStyle = (path) =>
  load(element("link", { rel: "stylesheet", href: new URL(path, import.meta.url).href }));

/** @param {HTMLElement} tag */
const load = (tag) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(tag, { onload, onerror })));
