// The teacher's page: the list of their classes, or the board of one.

import { el } from "../dom.js";
import { BoardPage } from "./board.js";
import { ClassCopy } from "./class-copy.js";
import { ask } from "./line.js";
import * as page from "./page.js";

const NO_KEY = "This browser does not have that class. Its teacher opens it with the private link.";

export const { update, unmount } = page.teachingPage("class", async (root, appRoot) => {
  // The address bar is on the projector too, so a private link's key leaves it at once.
  const key = location.hash.slice(1);
  if (key) history.replaceState({}, "", location.pathname + location.search);
  let id = new URLSearchParams(location.search).get("id");
  let problem = id ? NO_KEY : "";
  if (key && !/^[0-9a-f]{32}$/.test(key))
    problem = "That private link is not whole. Copy all of it.";
  else if (key) {
    const { class_id, error } = await ask({ kind: "class", key });
    if (class_id) history.replaceState({}, "", `?id=${class_id}`);
    [id, problem] = [class_id ?? id, error ?? ""];
    if (class_id) await ClassCopy.open(appRoot, class_id, key);
  }
  const copy = id && (await ClassCopy.open(appRoot, id));
  if (copy) return new BoardPage(root, appRoot, copy).keepCurrent();

  const rows = (await ClassCopy.all(appRoot)).map(({ id, data }) => {
    const { worksheet, roster } = /** @type {KeptClass} */ (data);
    const link = page.pageLink(`?id=${id}`, {}, worksheet?.title || "Class");
    const about = roster && `${roster.code}, until ${page.DATE.format(1000 * roster.expires_at)}`;
    return el("li", {}, el("span", {}, link, el("small", {}, about)));
  });
  const builder = page.pageLink(new URL("worksheets", appRoot), {}, "Choose a worksheet");
  return root.append(
    el("h3", {}, "Your classes"),
    el("p", { class: "refused", role: "alert" }, problem),
    el("ul", { class: "rows", hidden: !rows.length }, ...rows),
    el("p", {}, builder, ", and press Start a class. Students join it with a code."),
  );
});
