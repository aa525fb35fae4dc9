/** Making and finding elements. Children given as strings stay text, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * `true` sets an empty attribute, and false or nothing leaves it out (but `aria-` attributes spell
 * out "true" and "false"). A function listens: `{ onclick: play }`.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The element that the markup promises.
 * @template {Element} Found
 * @param {string} selector
 * @param {new () => Found} Type
 * @param {ParentNode} [root]
 * @returns {Found}
 */
export function find(selector, Type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof Type)) throw new Error(`No ${Type.name} matches ${selector}.`);
  return found;
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}
