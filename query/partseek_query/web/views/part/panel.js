/** The dialog that shows one model or drawing. */

import { createBlock, createButton, createElement, createWrappingText, getElement, replaceContent } from "../../dom.js";
import { formatPartName } from "../../formatting.js";
import { fetchPart, fetchViewStrokes } from "../../service/api.js";
import { hasStatus } from "../../service/http.js";
import { getOutcome } from "../../service/search.js";
import { getVaultVersion, refreshVault } from "../../service/vault.js";
import { clipStrokes, fitStrokes } from "../../sketch/geometry.js";
import {
  createPartOperand,
  openPart,
  searchByPart,
  setOperands,
  startSearch,
  toggleOperand,
} from "../../state/actions.js";
import { createPartLink, formatReference, getReference, parseReference } from "../../state/links.js";
import { getQueryOperand } from "../../state/query.js";
import { getState, watchState } from "../../state/store.js";
import { closeDialog, openDialog } from "../dialog.js";
import { createErrorMessage } from "../messages.js";
import { createThumbnail, hasGeometry, isDrawing } from "../parts.js";
import { createDrawingViewer } from "./drawing_viewer.js";
import { createFeatureSelector } from "./features.js";
import { createEvidenceSections, createVariantSection } from "./match.js";
import { createPropertyList } from "./properties.js";
import { createComponentSection, createRelationSections } from "./relations.js";

const COPIED_LABEL_MS = 1500;
/** The fraction of the pad's width that a part's strokes span. */
const SKETCH_EXTENT = 0.8;

const dialog = /** @type {HTMLDialogElement} */ (getElement("part-panel"));
// These hold the sections that depend on the search, which may complete after the panel has opened.
const evidenceContainer = createBlock("sections");
const variantContainer = createBlock("sections");

/** @param {string} reference */
const findResult = (reference) => getOutcome().results.find((result) => getReference(result) === reference);

/** Fetch a part or, if it is a body that an edit has removed, its file. @param {string} reference @param {AbortSignal} signal */
async function fetchPartOrFile(reference, signal) {
  try {
    return await fetchPart(reference, signal);
  } catch (error) {
    const { path, body } = parseReference(reference);
    if (body === null || !hasStatus(error, 404)) throw error;
    refreshVault();
    return fetchPart(path, signal);
  }
}

/** @param {string} reference */
const createMissingBodyNotice = (reference) =>
  createElement(
    "p",
    { className: "banner warning", role: "alert" },
    `“${formatReference(reference)}” has been changed or removed. This is the whole file that contained it.`,
  );

/** @param {string} reference @param {AbortSignal} signal */
async function showPanel(reference, signal) {
  const { heading, body } = openDialog(dialog, formatReference(reference), () => openPart(""));
  const part = await fetchPartOrFile(reference, signal);
  const isBodyMissing = reference.startsWith(`${getReference(part)}#`) && part.body === null;
  heading.replaceChildren(createWrappingText(formatPartName(part)));
  const features = hasGeometry(part) ? createFeatureSelector(part, signal) : undefined;
  const picture = features?.stage ?? (isDrawing(part) ? createDrawingViewer(part) : createThumbnail(part.part));
  body.replaceChildren(
    createBlock("panel-stage", picture),
    createBlock(
      "panel-details",
      isBodyMissing && createMissingBodyNotice(reference),
      createActions(part),
      createPropertyList(part),
      evidenceContainer,
      createComponentSection(part),
      features?.holeSection,
      ...createRelationSections(part, signal),
      variantContainer,
    ),
  );
}

/** @param {string} operand @param {PageState} state */
function formatCompareLabel(operand, { compare }) {
  if (compare.length !== 1) return "Compare with…";
  return compare[0] === operand ? "Cancel the comparison" : "Compare with the chosen part";
}

/** @param {Part} part */
function createActions(part) {
  const reference = getReference(part);
  const operand = createPartOperand(reference);
  const state = getState();
  const queryOperand = getQueryOperand(state) ?? operand;
  const editAsSketch = async () => {
    const strokes = await fetchViewStrokes(part.part, findResult(reference)?.views?.[0]);
    startSearch({ mode: "sketch", sketches: [clipStrokes(fitStrokes(strokes, SKETCH_EXTENT))], words: "" });
  };
  const geometryButtons = [
    createButton("pen", "Edit as a sketch", () => editAsSketch().catch(showPanelError)),
    createButton("compare", formatCompareLabel(operand, state), () => toggleOperand(operand)),
    queryOperand !== operand && createButton("compare", "Compare with query", () => setOperands(operand, queryOperand)),
  ];
  return createBlock(
    "part-actions",
    (hasGeometry(part) || isDrawing(part)) && createButton("search", "More like this", () => searchByPart(reference)),
    ...(hasGeometry(part) ? geometryButtons : []),
    createCopyButton("copy", "Copy path", part.location),
    createCopyButton("link", "Copy link", createPartLink(reference)),
  );
}

/** @param {import("../../dom.js").IconName} iconName @param {string} label @param {string} text Is copied to the clipboard. */
function createCopyButton(iconName, label, text) {
  const button = createButton(iconName, label, async () => {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt(label, text); // The Clipboard API is unavailable over plain HTTP.
      return;
    }
    const labelNode = /** @type {Text} */ (button.lastChild);
    labelNode.data = "Copied";
    setTimeout(() => {
      labelNode.data = label;
    }, COPIED_LABEL_MS);
  });
  return button;
}

/** @param {Error} error @param {() => void} [retry] */
function showPanelError(error, retry) {
  if (hasStatus(error, 404)) refreshVault();
  dialog.lastElementChild?.replaceChildren(createErrorMessage(error, retry));
}

/** The part whose panel is shown. A comparison takes its place until that is closed. @param {PageState} state */
const getOpenReference = ({ part, compare }) => (compare.length === 2 ? "" : part);

watchState(
  (state) => getOpenReference(state) && [state.part, getVaultVersion()],
  (state, signal) => (getOpenReference(state) ? showPanel(state.part, signal) : closeDialog(dialog)),
  showPanelError,
);

watchState(
  (state) => state.part && [state.part, getOutcome().id],
  (state) => {
    const result = findResult(state.part);
    replaceContent(evidenceContainer, ...(result ? createEvidenceSections(result, getOutcome().state) : []));
    replaceContent(variantContainer, result && createVariantSection(result));
  },
);
