/** What the service has read from the query's file or part. */

import {
  createBlock,
  createButton,
  createElement,
  createIcon,
  createMutedText,
  createSelect,
  createWrappingText,
  getElement,
  replaceContent,
} from "../../dom.js";
import { formatCount, formatPartName, formatSize } from "../../formatting.js";
import { fetchMesh, fetchPart } from "../../service/api.js";
import { getOutcome } from "../../service/search.js";
import { getVaultVersion } from "../../service/vault.js";
import { createUploadOperand, refineSearch, toggleOperand } from "../../state/actions.js";
import { watchState } from "../../state/store.js";
import { formatUploadName, isModelUpload, isUnitlessUpload, loadUpload } from "../../state/uploads.js";
import { createViewport, showModels } from "../../viewer/viewer.js";
import { createPanelLink, createThumbnail, hasGeometry } from "../parts.js";
import { readImages } from "./image_reading.js";

const UNIT_LABELS = { mm: "mm", cm: "cm", m: "m", in: "inches" };
const INPUT_TYPE_LABELS = { auto: "automatic", sketch: "a sketch", drawing: "a drawing", photo: "a photo" };

const filePreview = getElement("file-preview");
const partPreview = getElement("part-input");

/** @param {string} text */
const createCaption = (text) => createElement("strong", {}, createWrappingText(text));

/** @param {string} text */
const createEmptyPicture = (text) => createBlock("picture is-empty", createIcon("upload"), createMutedText(text));

/** @param {PageState} state @param {AbortSignal} signal */
async function showModelUpload({ upload, unit }, signal) {
  const viewport = createViewport();
  const sizeText = createMutedText();
  const unitSelect = createSelect("Unit", UNIT_LABELS, /** @type {"mm"} */ (unit), (unit) => refineSearch({ unit }));
  const compareButton = createButton("compare", "Compare", () => toggleOperand(createUploadOperand({ upload, unit })));
  replaceContent(
    filePreview,
    createBlock("picture", viewport),
    createBlock("caption", createCaption(formatUploadName(upload)), sizeText),
    createBlock("preview-controls", isUnitlessUpload(upload) && unitSelect, compareButton),
  );
  const mesh = await fetchMesh({ upload, unit }, signal);
  sizeText.append(formatSize(mesh));
  await showModels([{ viewport, model: mesh }], signal);
}

/** @param {PageState} state @param {AbortSignal} signal */
async function showImageUpload({ upload, inputType }, signal) {
  const files = await loadUpload(upload);
  const outcome = getOutcome();
  const isCurrent = outcome.state.mode === "file" && outcome.state.upload === upload;
  const { pictures, explanation } = await readImages(files, isCurrent ? outcome : undefined, signal);
  signal.throwIfAborted();
  const typeSelect = createSelect("Read as", INPUT_TYPE_LABELS, inputType, (inputType) =>
    refineSearch({ inputType, crop: [], sheetViews: [] }),
  );
  replaceContent(
    filePreview,
    createBlock("picture is-image", ...pictures),
    createBlock("caption", createCaption(formatUploadName(upload)), createMutedText(...explanation)),
    createBlock("preview-controls", typeSelect),
  );
}

watchState(
  ({ mode, upload, unit }) => mode === "file" && [upload, unit, isModelUpload(upload) || getOutcome().id],
  (state, signal) => {
    if (state.mode !== "file") return filePreview.replaceChildren();
    if (!state.upload) {
      return filePreview.replaceChildren(
        createEmptyPicture("A 3D model, a drawing, or up to three photos or sketches"),
      );
    }
    return isModelUpload(state.upload) ? showModelUpload(state, signal) : showImageUpload(state, signal);
  },
  // The search for the same file fails too, and gives the reason.
  () => filePreview.replaceChildren(createEmptyPicture("This file cannot be shown")),
);

watchState(
  ({ mode, like, holeIds, faceIds }) => mode === "part" && [like, holeIds, faceIds, getVaultVersion()],
  async ({ mode, like, holeIds, faceIds }, signal) => {
    partPreview.replaceChildren();
    if (mode !== "part" || !like) return;
    const part = await fetchPart(like, signal);
    const selectedCount = holeIds.length || faceIds.length;
    partPreview.append(
      createBlock("picture", createThumbnail(part.part)),
      createBlock(
        "caption",
        createPanelLink(like, createCaption(formatPartName(part))),
        hasGeometry(part) && createMutedText(formatSize(part)),
        selectedCount > 0 &&
          createMutedText(formatCount(selectedCount, holeIds.length ? "selected hole" : "selected face")),
      ),
    );
  },
  () => partPreview.replaceChildren(createEmptyPicture("This part cannot be shown")),
);
