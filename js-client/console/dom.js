/** Builds and updates elements. Strings only ever become text, so no name can become markup. */

import { explain } from "./words.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Partial<HTMLElementTagNameMap[K]>} [properties] Or only the class.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, typeof properties === "string" ? { className: properties } : properties);
  return fill(node, ...children);
}

/**
 * @template {Element} E
 * @param {E} node
 * @param {...Child} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap((child) => child || []));
  return node;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [className]
 */
export function button(label, action, className = "") {
  return h("button", { type: "button", className, onclick: () => attempt(action) }, label);
}

/**
 * A button for what cannot be taken back. The second half of a double click is ignored: by then
 * another card's button may lie under the pointer.
 * @type {typeof button}
 */
export function finalButton(label, action, className) {
  const node = button(label, action, className);
  node.onclick = ({ detail }) => (detail > 1 ? undefined : attempt(action));
  return node;
}

/**
 * A form that shows, in its last line, why its action failed.
 * @param {string} className
 * @param {() => unknown} action
 * @param {...Child} children
 */
export function form(className, action, ...children) {
  const problem = h("p", { className: "problem", role: "alert" });
  const node = h("form", className, ...children, problem);
  node.onsubmit = (event) => {
    event.preventDefault();
    problem.textContent = "";
    attempt(action, (message) => (problem.textContent = message));
  };
  node.addEventListener("input", () => (problem.textContent = ""));
  return node;
}

/**
 * @param {string} title
 * @param {string} className
 * @param {...Child} children
 */
export function section(title, className, ...children) {
  return h("section", { className, ariaLabel: title }, h("h2", {}, title), ...children);
}

/**
 * Runs an action, and tells the user if it fails.
 * @param {() => unknown} action
 * @param {(message: string) => void} [tell]
 */
export async function attempt(action, tell = notify) {
  try {
    await action();
  } catch (error) {
    tell(explain(error));
  }
}

const NOTICE_MS = 10_000;

/** @param {string} message */
export function notify(message) {
  const line = h("p", {}, message);
  byId("notice").replaceChildren(line);
  setTimeout(() => line.remove(), NOTICE_MS);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
