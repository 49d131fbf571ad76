// A lesson's view. Streamlit calls `update` again whenever the data or the theme changes.

import { element } from "./element.js";

/** Plotly takes longest, so it is asked for before the other modules.
 * @type {{ plotly: Promise<unknown>, styled: Promise<unknown>,
 *   module: Promise<typeof import("./scene.js")> } | undefined} */
let loading;
/** @type {WeakMap<HTMLElement, import("./scene.js").SceneView>} */
const views = new WeakMap();

/** @param {SceneComponent} component @param {URL} appRoot */
export async function update(component, appRoot) {
  const { parentElement, data } = component;
  loading ??= {
    plotly: load(element("script", { src: new URL(data.library, appRoot).href })),
    styled: Promise.all(["scene.css", "controls.css", "charts/charts.css"].map(loadStyle)),
    module: import("./scene.js"),
  };
  const { SceneView } = await loading.module;
  const view = views.get(parentElement) ?? new SceneView(parentElement, appRoot, loading);
  views.set(parentElement, view);
  view.update(component);
}

/** @param {SceneComponent} component */
export async function unmount({ parentElement }) {
  await loading?.module;
  views.get(parentElement)?.close();
  views.delete(parentElement);
}

/** @param {string} path */
const loadStyle = (path) =>
  load(element("link", { rel: "stylesheet", href: new URL(path, import.meta.url).href }));

/** @param {HTMLElement} tag */
const load = (tag) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(tag, { onload, onerror })));
