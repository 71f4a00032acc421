/** Why the search returned a part, and the similar parts that share its card. */

import { createBlock, createElement, createMutedText, createSvgElement, createWrappingText } from "../../dom.js";
import { formatLength, formatPartName, formatSize } from "../../formatting.js";
import { fetchViewStrokes } from "../../service/api.js";
import { fitStrokes, rotateStrokes } from "../../sketch/geometry.js";
import { createPartOperand } from "../../state/actions.js";
import { getReference } from "../../state/links.js";
import { createListSection, createSection } from "../dialog.js";
import { createCompareButton, createPanelLink } from "../parts.js";

/** The fraction of an overlay's width that its strokes span. */
const OVERLAY_EXTENT = 0.9;

/** What matched `result` in the user's sketch or drawing. @param {Part} result @param {PageState} state */
export function createEvidenceSections(result, state) {
  const sketches = state.mode === "sketch" ? state.sketches.filter((sketch) => sketch.length) : [];
  const overlays = (result.views ?? [])
    .slice(0, sketches.length)
    .map((view, index) => createOverlay(result.part, view, sketches[index]));
  const dimensions = (result.dimensions ?? []).map(({ text, value_mm, feature }) => [
    createElement("strong", {}, text),
    createMutedText(`${feature === "hole" ? "a hole" : "an extent"} of ${formatLength(value_mm)}`),
  ]);
  return [
    createSection("Your sketch over the matching view", overlays.length > 0 && createBlock("overlays", ...overlays)),
    createListSection("Matching dimensions on your drawing", dimensions),
  ];
}

/** The parts that share the card of `result`. @param {Part} result */
export function createVariantSection(result) {
  const operand = createPartOperand(getReference(result));
  const variants = (result.alike ?? []).map((variant) => {
    const name = formatPartName(variant);
    const reference = getReference(variant);
    return [
      createBlock("", createPanelLink(reference, createWrappingText(name)), createMutedText(formatSize(variant))),
      createCompareButton(name, operand, createPartOperand(reference)),
    ];
  });
  return createListSection("Other sizes and similar shapes", variants);
}

/** @param {string} partId @param {Schemas["MatchedView"]} view @param {Sketch} sketch */
function createOverlay(partId, view, sketch) {
  const overlay = createSvgElement(
    "svg",
    { viewBox: "0 0 1 1", role: "img", "aria-label": "Your sketch over the matching view" },
    createStrokePath(rotateStrokes(sketch, view.skew), "sketch-strokes"),
  );
  fetchViewStrokes(partId, view).then(
    (strokes) => overlay.prepend(createStrokePath(strokes, "view-strokes")),
    () => overlay.remove(),
  );
  return overlay;
}

/** @param {Stroke[]} strokes @param {string} className */
function createStrokePath(strokes, className) {
  const subpaths = fitStrokes(strokes, OVERLAY_EXTENT).map((stroke) => `M${stroke.join("L")}`);
  return createSvgElement("path", { class: className, d: subpaths.join("") });
}
