// Every page mounts this. The bar itself is loaded only in a tab that has a worksheet open.

import { recall } from "../tab/session-storage.js";
import { theTransport } from "./line.js";

/** @type {Component | null} */
let mounted = null;
/** @type {URL | undefined} */
let root;

/** @param {Component} component @param {URL} appRoot */
export function update(component, appRoot) {
  root ??= appRoot; // later ones are wrong while the address is ahead of the page
  mounted = component;
  theTransport(root).receive(component);
  showBar();
}

/** @param {Component} component */
export function unmount(component) {
  if (!root || mounted?.parentElement !== component.parentElement) return;
  mounted = null;
  theTransport(root).unmount();
}

async function showBar() {
  const id = new URLSearchParams(location.search).get("work") ?? recall("worksheet");
  if (!id) return;
  const { showIn } = await import("./bar.js");
  if (mounted && root) showIn(mounted.parentElement, root, id);
}

addEventListener("popstate", showBar);
