/** The files that a part is related to: drawings, models, assemblies, components, copies and duplicates. */

import { createBlock, createElement, createMutedText, createWrappingText } from "../../dom.js";
import { formatMetadataSummary, formatPartName } from "../../formatting.js";
import { fetchDuplicates, fetchPart } from "../../service/api.js";
import { createPartOperand } from "../../state/actions.js";
import { formatReference, getReference } from "../../state/links.js";
import { createListSection, createSection } from "../dialog.js";
import { createErrorMessage } from "../messages.js";
import {
  createCompareButton,
  createFileLink,
  createPanelLink,
  createPathLink,
  createThumbnail,
  hasGeometry,
} from "../parts.js";

const DUPLICATE_TITLES = { same: "Identical parts", mirror: "Mirror images", scaled: "The same shape at other scales" };
const MAX_THUMBNAIL_COUNT = 6;

/** @param {Part} part */
export const createComponentSection = (part) =>
  createSection("Components", part.components.length > 0 && createTree(part));

/** @param {Part} part @param {AbortSignal} signal */
export function createRelationSections(part, signal) {
  const assemblyPaths = new Set(part.used_in.map(({ path }) => path));
  const copies = [...new Set(part.copies)].filter((path) => !assemblyPaths.has(path));
  const uses = part.used_in.map(({ path, body, count }) => [
    createBlock("", createFileLink(path), createMutedText(`${count} × ${body}`)),
  ]);
  return [
    createListSection("Drawings", createDocumentItems(part.drawings, signal)),
    createListSection("Models", createDocumentItems(part.models, signal)),
    createListSection("Used in", uses),
    createListSection(
      "Copies",
      copies.map((path) => [createFileLink(path)]),
    ),
    hasGeometry(part) && createDuplicateSections(part, signal),
  ];
}

/** @param {string[]} paths @param {AbortSignal} signal */
function createDocumentItems(paths, signal) {
  return paths.map((path, index) => {
    const link = createPanelLink(path, createElement("span", {}, createWrappingText(formatReference(path))));
    Object.assign(link, { className: "document-link", title: path });
    if (index < MAX_THUMBNAIL_COUNT) {
      // The link works without its thumbnail.
      fetchPart(path, signal).then(
        ({ part }) => link.prepend(createThumbnail(part)),
        () => {},
      );
    }
    return [link];
  });
}

/** An assembly's components as nested lists, with the subassemblies collapsed. @param {Part} assembly */
function createTree({ components }) {
  const root = createElement("ul", { className: "tree" });
  /** The list that holds the nodes of each depth. @type {HTMLElement[]} */
  const listsByDepth = [root];
  for (const [index, { name, depth, count, path }] of components.entries()) {
    const label = createWrappingText(name);
    const quantity = createMutedText(` × ${count}`);
    const item = createElement("li", {}, path ? createPanelLink(path, label) : label, quantity);
    listsByDepth[depth].append(item);
    if (components[index + 1]?.depth > depth) {
      const children = createElement("ul", { hidden: true });
      const toggle = createElement("button", {
        type: "button",
        className: "toggle",
        ariaLabel: `Components of ${name}`,
      });
      toggle.ariaExpanded = "false";
      toggle.onclick = () => {
        toggle.ariaExpanded = String(!children.toggleAttribute("hidden"));
      };
      item.prepend(toggle);
      item.append(children);
      listsByDepth[depth + 1] = children;
    }
  }
  return root;
}

/** A container that is filled once the service has compared the candidates. @param {Part} part @param {AbortSignal} signal */
function createDuplicateSections(part, signal) {
  const container = createBlock("sections", createMutedText("Looking for duplicates…"));
  /** @param {Part} duplicate */
  const createItem = (duplicate) => [
    createBlock("", createPathLink(duplicate), createMutedText(formatMetadataSummary(duplicate))),
    createCompareButton(
      formatPartName(duplicate),
      createPartOperand(getReference(part)),
      createPartOperand(getReference(duplicate)),
    ),
  ];
  fetchDuplicates(part.part, signal).then(
    ({ duplicates }) => {
      const sections = Object.entries(DUPLICATE_TITLES).map(([kind, title]) =>
        createListSection(title, duplicates.filter((duplicate) => duplicate.kind === kind).map(createItem)),
      );
      container.replaceChildren(...sections.filter((section) => section !== null));
    },
    (error) =>
      container.replaceChildren(createErrorMessage(new Error(`Duplicates could not be found: ${error.message}`))),
  );
  return container;
}
