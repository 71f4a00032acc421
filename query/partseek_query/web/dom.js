/** Creating elements. Strings always become text nodes, so a filename cannot inject markup. */

import { ICON_PATHS } from "./icons.js";

const TYPING_DEBOUNCE_MS = 200;
const FOCUSABLE = "button, input, select, a";

/** @typedef {Node | string | false | null | undefined} Child False, null and undefined are skipped. */
/** @typedef {keyof typeof ICON_PATHS} IconName */

/** @param {Child[]} children */
const selectNodes = (children) => children.filter((child) => child instanceof Node || typeof child === "string");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...selectNodes(children));
  return element;
}

/** @param {string} className @param {Child[]} children */
export const createBlock = (className, ...children) => createElement("div", { className }, ...children);

/** Call this during start-up only: `discardDocument` detaches every element. @param {string} id */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Replace the children of `container`. Keyboard focus moves to the new control with the same name, or else to the
 * one at the same index, or else to `container` if that is focusable. A control that is among `children` keeps it.
 * @param {HTMLElement} container @param {Child[]} children
 */
export function replaceContent(container, ...children) {
  const listControls = () => /** @type {HTMLElement[]} */ ([...container.querySelectorAll(FOCUSABLE)]);
  /** @param {Element} control */
  const getName = (control) => control.getAttribute("name") ?? control.ariaLabel ?? control.textContent;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const focusedIndex = container.contains(focused) ? listControls().indexOf(focused) : -1;
  container.replaceChildren(...selectNodes(children));
  if (focusedIndex < 0) return;

  const controls = listControls();
  const candidates = [focused, controls[focusedIndex], ...controls].filter((control) => control?.isConnected);
  const target = candidates.find((control) => getName(control) === getName(focused)) ?? controls[focusedIndex];
  (target ?? controls.at(-1) ?? container).focus({ preventScroll: true });
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
export function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {IconName} iconName */
export function createIcon(iconName) {
  const path = createSvgElement("path", { d: ICON_PATHS[iconName] });
  return createSvgElement("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/** Prepend its icon to each element of index.html that has a `data-icon` attribute. */
export function insertIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(createIcon(/** @type {IconName} */ (element.getAttribute("data-icon"))));
  }
}

/** @param {Child[]} children */
export const createMutedText = (...children) => createElement("span", { className: "muted" }, ...children);

/** A name or path that wraps at its separators, instead of being truncated. @param {string} text */
export function createWrappingText(text) {
  const fragment = new DocumentFragment();
  for (const word of text.split(/(?<=[_/\\])|(?=\.[a-z]\w*$)/i)) fragment.append(word, createElement("wbr"));
  return fragment;
}

/** @param {IconName} iconName @param {string} label @param {() => void} onclick */
export const createButton = (iconName, label, onclick) =>
  createElement("button", { type: "button", onclick }, createIcon(iconName), label);

/** @param {string} label @param {() => void} onclick */
export const createTextButton = (label, onclick) =>
  createElement("button", { type: "button", className: "text-button", onclick }, label);

/** A button whose label is its tooltip. @param {IconName} iconName @param {string} label @param {() => void} onclick */
export const createIconButton = (iconName, label, onclick) =>
  createElement(
    "button",
    { type: "button", className: "icon-button", ariaLabel: label, title: label, onclick },
    createIcon(iconName),
  );

/**
 * @template {string} Value
 * @param {string} label @param {Record<Value, string>} labelsByValue @param {Value} selectedValue
 * @param {(value: Value) => void} onChange
 */
export function createSelect(label, labelsByValue, selectedValue, onChange) {
  const options = Object.entries(labelsByValue).map(
    ([value, text]) => new Option(text, value, false, value === selectedValue),
  );
  const select = createElement("select", { name: label }, ...options);
  select.onchange = () => onChange(/** @type {Value} */ (select.value));
  return createElement("label", { className: "field" }, createMutedText(label), select);
}

/** @param {Child[][]} items The content of each item. @param {string} [className] */
export const createList = (items, className = "") =>
  createElement("ul", { className }, ...items.map((children) => createElement("li", {}, ...children)));

/** A table whose first column holds row headers. @param {Child[]} headings @param {HTMLElement[]} rows */
export function createTable(headings, rows) {
  const headerCells = headings.map((heading) => createElement("th", { scope: "col" }, heading));
  const header = createElement("thead", {}, createElement("tr", {}, ...headerCells));
  return createElement("table", {}, header, createElement("tbody", {}, ...rows));
}

/** @param {Child} heading @param {Child[]} cells */
export const createTableRow = (heading, ...cells) =>
  createElement(
    "tr",
    {},
    createElement("th", { scope: "row" }, heading),
    ...cells.map((cell) => createElement("td", {}, cell)),
  );

/**
 * Call `onEdit` after a pause in typing within `element`, and at once when a value is committed.
 * @param {HTMLElement} element @param {() => void} onEdit
 */
export function listenForEdits(element, onEdit) {
  let timer = 0;
  element.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(onEdit, TYPING_DEBOUNCE_MS);
  });
  element.addEventListener("change", () => {
    clearTimeout(timer);
    onEdit();
  });
}

/** Whether a key press is free to act as a shortcut. @param {KeyboardEvent} event */
export function isShortcutEvent({ target, altKey }) {
  const isTyping = target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");
  return !isTyping && !altKey && !document.querySelector("dialog[open]");
}
