/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]} */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {WeakMap<Element, string>} */
const contents = new WeakMap();

/** The server has escaped the text in it. @param {Element} target @param {string} html */
export function setHtml(target, html) {
  if (contents.get(target) !== html) target.innerHTML = html;
  contents.set(target, html);
}

/** Children that stay are not moved, so they keep the focus and the pointer.
 * @param {Element} parent @param {Element[]} children */
export function setChildren(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {string} url @param {string} name */
export const download = (url, name) => element("a", { href: url, download: name }).click();
