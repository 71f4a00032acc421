/** A part's 3D view and list of holes, in which the user selects holes or faces to search by. */

import { createBlock, createButton, createElement, createList, createMutedText } from "../../dom.js";
import { formatCount, formatMeasurement } from "../../formatting.js";
import { fetchMesh } from "../../service/api.js";
import { searchByPart } from "../../state/actions.js";
import { MAX_FEATURE_COUNTS } from "../../state/limits.js";
import { getReference } from "../../state/links.js";
import { getState } from "../../state/store.js";
import { createViewport, hasWebGl, showModels } from "../../viewer/viewer.js";
import { createSection } from "../dialog.js";
import { createErrorMessage } from "../messages.js";
import { createThumbnail } from "../parts.js";

const FEATURE_KINDS = { holeIds: { noun: "hole", label: "Holes" }, faceIds: { noun: "face", label: "Faces" } };

/** For example, "Ø5.5 through, counterbore Ø10 × 6 deep". @param {Hole} hole */
function formatHole({ diameter, depth, through, counterbore_diameter, counterbore_depth, countersink_diameter }) {
  const clauses = [
    `Ø${formatMeasurement(diameter)} ${through ? "through" : `× ${formatMeasurement(depth)} deep`}`,
    counterbore_diameter &&
      `counterbore Ø${formatMeasurement(counterbore_diameter)} × ${formatMeasurement(counterbore_depth ?? 0)} deep`,
    countersink_diameter && `countersink Ø${formatMeasurement(countersink_diameter)}`,
  ];
  return clauses.filter(Boolean).join(", ");
}

/**
 * @param {Part} part Has geometry. @param {AbortSignal} signal
 * @returns {{stage: HTMLElement, holeSection: HTMLElement | null}}
 */
export function createFeatureSelector(part, signal) {
  const reference = getReference(part);
  const holes = part.holes ?? [];
  const state = getState();
  const isQueryPart = state.mode === "part" && state.like === reference && ["", part.part].includes(state.likeId);
  const query = isQueryPart ? state : { holeIds: [], faceIds: [] };
  /** @type {keyof FeatureSelection} */
  let kind = holes.length && !query.faceIds.length ? "holeIds" : "faceIds";
  let selectedIds = new Set(query[kind]);
  /** @type {import("../../viewer/stage.js").Stage | undefined} */
  let stage;
  let hasFaces = false;

  /** @param {keyof FeatureSelection} newKind @param {number[]} ids @param {boolean} isSelected */
  const setSelected = (newKind, ids, isSelected) => {
    if (newKind !== kind) [kind, selectedIds] = [newKind, new Set()];
    for (const id of ids) selectedIds[isSelected ? "add" : "delete"](id);
    showSelection();
  };
  const getSelection = () => ({ holeIds: [], faceIds: [], [kind]: [...selectedIds] });

  const kindButtons = /** @type {const} */ (["holeIds", "faceIds"]).map((buttonKind) => {
    const onclick = () => setSelected(buttonKind, [], true);
    return {
      buttonKind,
      button: createElement("button", { type: "button", onclick }, FEATURE_KINDS[buttonKind].label),
    };
  });
  const instruction = createElement("span", { className: "muted", role: "status" });
  const searchButton = createButton("search", "", () =>
    searchByPart(reference, { ...getSelection(), likeId: part.part }),
  );
  searchButton.className = "primary";
  const holeGroups = [...Map.groupBy(holes, formatHole)].map(([description, members]) => {
    const ids = members.map(({ id }) => id);
    const checkbox = createElement("input", { type: "checkbox" });
    checkbox.onchange = () => setSelected("holeIds", ids, checkbox.checked);
    return { ids, checkbox, label: createElement("label", {}, checkbox, `${ids.length} × ${description}`) };
  });

  function showSelection() {
    const { noun } = FEATURE_KINDS[kind];
    const maxCount = MAX_FEATURE_COUNTS[kind];
    for (const { buttonKind, button } of kindButtons) {
      button.ariaPressed = String(buttonKind === kind);
      button.hidden = !stage || !(buttonKind === "holeIds" ? holes.length : hasFaces);
    }
    for (const { ids, checkbox } of holeGroups) {
      const selectedCount = kind === "holeIds" ? ids.filter((id) => selectedIds.has(id)).length : 0;
      checkbox.checked = selectedCount === ids.length;
      checkbox.indeterminate = selectedCount > 0 && !checkbox.checked;
    }
    const isPickable = stage !== undefined && (kind === "holeIds" || hasFaces);
    const isOverLimit = selectedIds.size > maxCount;
    instruction.textContent = isOverLimit ? `Select at most ${maxCount} ${noun}s` : `Click ${noun}s to search by them`;
    instruction.hidden = !isOverLimit && (selectedIds.size > 0 || !isPickable);
    searchButton.hidden = isOverLimit || !selectedIds.size;
    searchButton.lastChild?.replaceWith(`Search by ${formatCount(selectedIds.size, noun)}`);
    if (!stage) return;
    stage.pickedKind = kind;
    stage.showSelection(getSelection());
  }

  const viewport = createViewport();
  async function loadMesh() {
    const mesh = await fetchMesh({ reference }, signal);
    hasFaces = mesh.triangle_faces !== null;
    stage = await showModels([{ viewport, model: { ...mesh, triangleFaces: mesh.triangle_faces, holes } }], signal);
    if (stage) stage.onPick = (pickedKind, id) => setSelected(pickedKind, [id], !selectedIds.has(id));
    showSelection();
  }
  if (hasWebGl()) loadMesh().catch((error) => viewport.replaceChildren(createErrorMessage(error)));
  else viewport.prepend(createThumbnail(part.part));
  showSelection();

  const kindGroup = createBlock("button-group", ...kindButtons.map(({ button }) => button));
  const unlistedCount = (part.hole_count ?? 0) - holes.length;
  return {
    stage: createBlock("selector", viewport, createBlock("stage-toolbar", kindGroup, instruction, searchButton)),
    holeSection: createSection(
      "Holes, in millimetres",
      holes.length > 0 &&
        createList(
          holeGroups.map(({ label }) => [label]),
          "hole-list is-long",
        ),
      unlistedCount > 0 && createMutedText(`and ${unlistedCount} more`),
    ),
  };
}
