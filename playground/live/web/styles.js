// The style sheets. Where two rules weigh the same, the later sheet wins.

const SHARED = ["frame", "controls", "toolbar", "settings", "network", "result", "saving"];
export const LIVE_SHEETS = SHARED.map((name) => `styles/${name}`);

/** @param {string[]} paths From this folder, and without `.css`. */
export function loadStyles(...paths) {
  const texts = paths.map(async (path) =>
    (await fetch(new URL(`${path}.css`, import.meta.url))).text(),
  );
  const style = new CSSStyleSheet();
  return { style, styled: Promise.all(texts).then((all) => style.replace(all.join(""))) };
}
