/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @returns {HTMLElementTagNameMap[Tag]} */
export const element = (tag, properties = {}) =>
  Object.assign(document.createElement(tag), properties);
