/** The elements by which every view presents a part. */

import { createElement, createIconButton, createWrappingText } from "../dom.js";
import { formatPartPath } from "../formatting.js";
import { getThumbnailUrl } from "../service/api.js";
import { refreshVault } from "../service/vault.js";
import { openPart, setOperands } from "../state/actions.js";
import { createPartLink, getReference } from "../state/links.js";

/** @param {Part} part */
export const isDrawing = (part) => part.document_type === "drawing";

/** @param {Part} part */
export const hasGeometry = (part) => !isDrawing(part) && !part.geometry_error;

/** @param {string} partId */
export function createThumbnail(partId) {
  // A failure means an outage, an ended session or a new snapshot, all of which a refresh detects.
  const image = createElement("img", {
    src: getThumbnailUrl(partId),
    alt: "",
    draggable: false,
    onerror: refreshVault,
  });
  return createElement("span", { className: "thumbnail" }, image);
}

/**
 * A link that opens a part's panel over the current search or, with a modifier key, in a new tab.
 * @param {string} reference @param {import("../dom.js").Child[]} children
 */
export function createPanelLink(reference, ...children) {
  const link = createElement("a", { href: createPartLink(reference) }, ...children);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openPart(reference);
  };
  return link;
}

/** @param {string} path A whole file. */
export const createFileLink = (path) => createPanelLink(path, createWrappingText(path));

/** @param {Pick<Variant, "path" | "body" | "part">} part */
export const createPathLink = (part) => createPanelLink(getReference(part), createWrappingText(formatPartPath(part)));

/** @param {string} secondName @param {string} firstOperand @param {string} secondOperand */
export const createCompareButton = (secondName, firstOperand, secondOperand) =>
  createIconButton("compare", `Compare with ${secondName}`, () => setOperands(firstOperand, secondOperand));
