/** The comparison of two parts, and the tray that holds the first while the second is chosen. */

import {
  createBlock,
  createButton,
  createElement,
  createIcon,
  createIconButton,
  createList,
  createMutedText,
  createTable,
  createTableRow,
  createWrappingText,
  getElement,
  replaceContent,
} from "../dom.js";
import { formatLength, formatPartPath } from "../formatting.js";
import { compareModels, fetchPart } from "../service/api.js";
import { hasStatus } from "../service/http.js";
import { getVaultVersion } from "../service/vault.js";
import { formatOperand, parseOperand, setOperands } from "../state/actions.js";
import { getQueryOperand } from "../state/query.js";
import { watchState } from "../state/store.js";
import { createComparisonModels, DEVIATION_COLOURS } from "../viewer/deviations.js";
import { createViewport, hasWebGl, showModels } from "../viewer/viewer.js";
import { closeDialog, createSection, openDialog } from "./dialog.js";
import { createErrorMessage } from "./messages.js";
import { listProperties } from "./part/properties.js";
import { createPanelLink } from "./parts.js";

const dialog = /** @type {HTMLDialogElement} */ (getElement("comparison"));
const tray = getElement("comparison-tray");

/** @param {Comparison} comparison */
function createVerdict({ relation, max_deviation_mm, tolerance_mm, verified }) {
  const titles = {
    same: `${verified ? "The same" : "Probably the same"} shape, within ${formatLength(tolerance_mm)}`,
    mirror: "Mirror images",
    scaled: "The same shape at different scales",
    different: `Different, by up to ${formatLength(max_deviation_mm)}`,
  };
  const caveat =
    !verified && createMutedText("The index has only a simplified mesh, so small differences may be missed.");
  const verdict = createBlock("check", createBlock("", createElement("h3", {}, titles[relation]), caveat));
  verdict.dataset.verdict = relation === "same" ? "exists" : "near";
  return verdict;
}

/** @param {number} maxDeviationMm */
function createLegend(maxDeviationMm) {
  const ramp = createBlock("ramp");
  ramp.style.background = `linear-gradient(to right, ${DEVIATION_COLOURS.map((colour) => `rgb(${colour})`)})`;
  const ticks = [0, 0.5, 1].map((fraction) => createElement("span", {}, formatLength(fraction * maxDeviationMm)));
  const label = createMutedText("Distance from the other part. Unchanged faces are grey.");
  return createBlock("legend", ramp, createBlock("ticks", ...ticks), label);
}

/** The properties of the indexed parts, with those that differ marked. @param {(Part | undefined)[]} parts */
function createPropertyTable(parts) {
  const properties = parts.filter((part) => part !== undefined).map((part) => new Map(listProperties(part)));
  const labels = new Set(properties.flatMap((values) => [...values.keys()]));
  const rows = [...labels].map((label) => {
    const cells = properties.map((values) => values.get(label) ?? "–");
    const row = createTableRow(label, ...cells);
    row.classList.toggle("differs", new Set(cells).size > 1);
    return row;
  });
  return rows.length > 0 && createTable(["Property", ...[..."AB"].filter((_, index) => parts[index])], rows);
}

/** @param {ModelSource[]} sources @param {AbortSignal} signal */
async function fetchComparison(sources, signal) {
  try {
    return await compareModels(sources, hasWebGl(), signal);
  } catch (error) {
    if (!hasWebGl() || !hasStatus(error, 413)) throw error;
    return compareModels(sources, false, signal); // The meshes are too large to draw.
  }
}

/** @param {PageState} state @param {AbortSignal} signal */
async function showComparison({ compare }, signal) {
  const { body } = openDialog(dialog, "Comparison", () => setOperands());
  const sources = compare.map(parseOperand);
  const [comparison, ...parts] = await Promise.all([
    fetchComparison(sources, signal),
    ...sources.map((source) => ("reference" in source ? fetchPart(source.reference, signal) : undefined)),
  ]);

  const viewports = sources.map(createViewport);
  const figures = sources.map((source, index) => {
    const part = parts[index];
    const name = createWrappingText(part ? formatPartPath(part) : `${formatOperand(compare[index])} (your file)`);
    const letter = createElement("span", { className: "badge" }, "AB"[index]);
    const label = "reference" in source ? createPanelLink(source.reference, name) : createElement("span", {}, name);
    return createElement("figure", {}, viewports[index], createElement("figcaption", {}, letter, label));
  });
  const hasMeshes = Boolean(comparison.first.mesh);
  const legend = hasMeshes && comparison.relation === "different" && createLegend(comparison.max_deviation_mm);
  const differences = comparison.differences.map((difference) => [difference]);
  body.replaceChildren(
    createBlock("panel-stage", createBlock("figures", ...figures), legend),
    createBlock(
      "panel-details",
      createVerdict(comparison),
      createSection("Differences from A to B", differences.length > 0 && createList(differences, "differences")),
      createSection("Properties", createPropertyTable(parts)),
    ),
  );
  if (hasMeshes) {
    const models = createComparisonModels(comparison);
    await showModels(
      viewports.map((viewport, index) => ({ viewport, model: models[index] })),
      signal,
    );
  } else if (hasWebGl()) {
    for (const viewport of viewports) viewport.append(createMutedText("These parts have too many triangles to draw"));
  }
}

watchState(
  ({ compare }) => compare.length === 2 && [compare, getVaultVersion()],
  (state, signal) => (state.compare.length === 2 ? showComparison(state, signal) : closeDialog(dialog)),
  (error, retry) => dialog.lastElementChild?.replaceChildren(createErrorMessage(error, retry)),
);

watchState(
  (state) => state.compare.length === 1 && [state.compare, getQueryOperand(state)],
  (state) => {
    tray.hidden = state.compare.length !== 1;
    if (tray.hidden) return tray.replaceChildren();
    const [operand] = state.compare;
    const queryOperand = getQueryOperand(state) ?? operand;
    const name = createElement("strong", {}, createWrappingText(formatOperand(operand)));
    replaceContent(
      tray,
      createIcon("compare"),
      createElement("span", {}, "Choose a part to compare with ", name),
      queryOperand !== operand && createButton("compare", "The query", () => setOperands(operand, queryOperand)),
      createIconButton("close", "Cancel the comparison", () => setOperands()),
    );
  },
);
