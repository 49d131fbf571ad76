// Keeps a lesson's settings in the tab's document and in the address. The server's are a cache.

import { isStreamlitOffline, onStreamlitConnection } from "./client/streamlit.js";
import { loadStyles } from "./styles.js";
import { Address } from "./tab/address.js";
import { offerClosedWork, savingNotices } from "./tab/notices.js";
import { randomId } from "./tab/session-storage.js";
import { thisTab } from "./tab/tab.js";

/**
 * @typedef {object} Visit From arriving at a page until leaving it, or until the server restarts.
 * @property {string} id
 * @property {Address} address
 * @property {string} origin Names this entry of the browser's history.
 * @property {string | null} awaited The server's settings count once it has answered this token.
 * @property {string | null} arrivedWith The settings at first, or null once they were changed.
 */

const { style } = loadStyles("styles/saving");
/** @type {LessonComponent | null} */
let latest = null;
/** @type {Visit | null} */
let visit = null;
/** @type {{ appRoot: URL, notices: HTMLElement } | undefined} */
let app;

/** @param {LessonComponent} component @param {URL} appRoot */
export function update(component, appRoot) {
  app ??= { appRoot, notices: savingNotices(thisTab(appRoot)) };
  component.parentElement.adoptedStyleSheets = [style];
  if (app.notices.parentNode !== component.parentElement) {
    component.parentElement.append(app.notices);
  }
  latest = component;
  if (component.data.visit === visit?.id) keep();
  else arrive();
}

/** @param {LessonComponent} component */
export function unmount(component) {
  if (latest?.parentElement === component.parentElement) latest = null;
}

addEventListener("popstate", () => visit?.address.isOpen && arrive());
// A restarted server would drop the first change, so it is made to run the page before that.
onStreamlitConnection(() => isStreamlitOffline() || latest?.setTriggerValue("restore", randomId()));

async function arrive() {
  if (!latest || !app) return;
  const { data } = latest;
  const [tab, address] = [thisTab(app.appRoot), new Address(app.appRoot, data.page)];
  if (!address.isOpen) return;
  const { query, origin } = address.read();
  /** @type {Visit} */
  const now = { id: data.visit, address, origin: randomId(), awaited: null, arrivedWith: "" };
  visit = now;
  app.notices.querySelector("section")?.remove();
  const saved = (await tab.load(data.page))?.record;
  if (visit !== now) return;

  // An address that this tab wrote for another entry of its history says how that one was left.
  const isSameEntry = origin !== null && origin === saved?.origin;
  const link = isSameEntry || !(query || origin) ? null : query;
  const texts = saved?.texts ?? data.remembered;
  const agrees =
    link === null
      ? canonical(texts) === canonical(data.texts)
      : data.has_link && canonical(texts) === canonical(data.remembered);
  if (isSameEntry) now.origin = origin;
  if (saved?.work) now.arrivedWith = null;
  else if (!query) offerClosedWork(tab, data.page, address, app.notices);
  now.awaited = agrees ? data.restored : randomId();
  if (agrees) keep();
  else latest?.setTriggerValue("restore", { token: now.awaited, page: data.page, texts, link });
}

function keep() {
  if (!latest || !app || !visit?.address.isOpen) return;
  const { page, title, texts, query, restored } = latest.data;
  if (latest.data.visit !== visit.id || restored !== visit.awaited) return;
  // Looking at another view or slide is no work.
  const settings = canonical({ ...texts, view: "", asked: "", slide: "" });
  if (visit.arrivedWith === "") visit.arrivedWith = settings;
  if (visit.arrivedWith !== settings) visit.arrivedWith = null;
  const work = visit.arrivedWith === null ? title : null;
  thisTab(app.appRoot).save(page, { origin: visit.origin, texts, work });
  visit.address.write(query, visit.origin);
}

/** @param {Record<string, string>} texts */
const canonical = (texts) => JSON.stringify(Object.entries(texts).sort());
