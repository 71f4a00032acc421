/** The frame of a dialog that the state opens and closes. */

import { createBlock, createElement, createIconButton, createList, createWrappingText } from "../dom.js";

/**
 * Open `dialog` with `title` and a placeholder, or replace its content with those.
 * @param {HTMLDialogElement} dialog @param {string} title
 * @param {() => void} onDismiss Must change the state so that `closeDialog` is called.
 * @returns {{heading: HTMLElement, body: HTMLElement}}
 */
export function openDialog(dialog, title, onDismiss) {
  const heading = createElement("h2", {}, createWrappingText(title));
  const closeButton = createIconButton("close", "Close", onDismiss);
  const body = createBlock("panel-body", createBlock("placeholder"));
  dialog.replaceChildren(createBlock("panel-header", heading, closeButton), body);
  dialog.onclose = () => {
    // The event is asynchronous, and `closeDialog` causes it too.
    if (!dialog.open && dialog.hasChildNodes()) onDismiss();
  };
  dialog.onpointerdown = (event) => {
    const isOnBackdrop = event.target === dialog;
    if (isOnBackdrop) onDismiss();
  };
  if (!dialog.open) dialog.showModal();
  closeButton.focus();
  return { heading, body };
}

/** @param {HTMLDialogElement} dialog */
export function closeDialog(dialog) {
  dialog.close();
  dialog.replaceChildren();
}

/** A titled section, or null if it has no content. @param {string} title @param {import("../dom.js").Child[]} children */
export const createSection = (title, ...children) =>
  children.some(Boolean) ? createElement("section", {}, createElement("h3", {}, title), ...children) : null;

/** @param {string} title @param {import("../dom.js").Child[][]} items The content of each item. */
export const createListSection = (title, items) =>
  createSection(title, items.length > 0 && createList(items, "part-list is-long"));
