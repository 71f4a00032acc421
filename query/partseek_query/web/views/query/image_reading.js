/** Uploaded images and drawings, marked with what the service read from them. */

import { createBlock, createElement, createIcon, createTextButton } from "../../dom.js";
import { formatCount } from "../../formatting.js";
import { renderSheet } from "../../service/api.js";
import { refineSearch } from "../../state/actions.js";
import { addCropBox, positionBox } from "./crop_box.js";

/** @typedef {{pictures: HTMLElement[], explanation: import("../../dom.js").Child[]}} Reading */

/** The pages that the service has rendered, by page number. @type {WeakMap<File, Map<number, Blob>>} */
const pagesByFile = new WeakMap();

/**
 * @param {File[]} files
 * @param {SearchOutcome | undefined} outcome Of the search by `files`, once it has completed.
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readImages(files, outcome, signal) {
  if (outcome?.sheet_views?.length) return readSheets(files, outcome, signal);
  /** @param {File} file */
  const createFileFrame = async (file) =>
    (await createFrame(file)) ??
    (outcome?.query_kind ? await createFrame(await fetchPage(file, 1, signal)) : undefined) ??
    createBlock("frame", createIcon("upload"));
  const pictures = await Promise.all(files.map(createFileFrame));
  if (!outcome?.photos?.length)
    return { pictures, explanation: [outcome?.query_kind && `Read as a ${outcome.query_kind}.`] };

  const boxes = outcome.photos.map(({ crop }) => [...crop]);
  for (const [index, box] of boxes.entries()) {
    addCropBox(pictures[index], box, (newBox) => refineSearch({ crop: boxes.with(index, newBox).flat() }, "crop"));
  }
  const resetButton = outcome.state.crop.length > 0 && createTextButton("Reset", () => refineSearch({ crop: [] }));
  return { pictures, explanation: ["Read as a photo. Drag to crop it to the part. ", resetButton] };
}

/**
 * Each page that has candidate views, with a toggle button over each view.
 * @param {File[]} files @param {SearchOutcome} outcome @param {AbortSignal} signal @returns {Promise<Reading>}
 */
async function readSheets(files, { sheet_views: views = [], results: [bestResult], state }, signal) {
  const matchedIds = (bestResult?.views ?? []).flatMap(({ sheet_view }) => (sheet_view ? [sheet_view.id] : []));
  const usedIds = new Set(state.sheetViews.length ? state.sheetViews : matchedIds);
  const dimensions = bestResult?.dimensions ?? [];
  /** @param {Schemas["SheetView"]} view */
  const createViewButton = ({ id, box }) => {
    const onclick = () => refineSearch({ sheetViews: [...usedIds.symmetricDifference(new Set([id]))] });
    const button = createElement("button", {
      type: "button",
      className: "view-box",
      ariaLabel: `View ${id + 1}`,
      onclick,
    });
    button.ariaPressed = String(usedIds.has(id));
    positionBox(button, box);
    return button;
  };
  /** @param {{file: number, page: number}} item */
  const getPageKey = ({ file, page }) => `${file} ${page}`;
  /** @param {Schemas["SheetView"]} view */
  const computeArea = ({ box: [left, top, right, bottom] }) => (right - left) * (bottom - top);

  const pictures = [];
  // One page at a time, since the service queues only a few.
  for (const [pageKey, pageViews] of Map.groupBy(views, getPageKey)) {
    const [{ file, page }] = pageViews;
    const frame = await createFrame(await fetchPage(files[file], page, signal));
    if (!frame) continue;
    // Small views are in front, so that a view inside another can be clicked.
    frame.append(
      ...pageViews.toSorted((first, second) => computeArea(second) - computeArea(first)).map(createViewButton),
    );
    for (const dimension of dimensions.filter((item) => getPageKey(item) === pageKey)) {
      positionBox(frame.appendChild(createBlock("dimension-box")), dimension.box);
    }
    frame.classList.add("is-sheet");
    pictures.push(frame);
  }
  const viewCount = formatCount(usedIds.size, "view");
  const evidence = `The first result matches ${viewCount} and ${formatCount(dimensions.length, "dimension")}. `;
  const explanation = state.sheetViews.length
    ? [`Searching by ${viewCount}. `, createTextButton("Choose automatically", () => refineSearch({ sheetViews: [] }))]
    : [usedIds.size > 0 && evidence, "Click views to choose them."];
  return { pictures, explanation };
}

/** @param {File} file @param {number} page From 1. @param {AbortSignal} signal */
async function fetchPage(file, page, signal) {
  const pages = pagesByFile.get(file) ?? new Map();
  pagesByFile.set(file, pages);
  if (!pages.has(page)) pages.set(page, await renderSheet(file, page, signal));
  return pages.get(page);
}

/** An element that shows `image` and has its shape, or undefined if the browser cannot decode it. @param {Blob} image */
async function createFrame(image) {
  const element = createElement("img", { src: URL.createObjectURL(image), alt: "", draggable: false });
  const isDecoded = await element.decode().then(
    () => true,
    () => false,
  );
  URL.revokeObjectURL(element.src);
  if (!isDecoded) return undefined;
  const frame = createBlock("frame", element);
  frame.style.setProperty("--aspect-ratio", String(element.naturalWidth / element.naturalHeight));
  return frame;
}
