/** The service's API, called as the signed-in user. Requests are retried during an outage. */

import { isUnitlessUpload, loadUpload } from "../state/uploads.js";
import { hasStatus, retryDuringOutage, sendRequest } from "./http.js";
import { discardDocument, waitForActiveSession } from "./session.js";

/** The pictorial view that is used for a part with no matched view. */
const DEFAULT_VIEW = { number: 13, turn: 0 };

/**
 * Chromium's in-memory image cache ignores `Vary: cookie` and outlives a reload. This key keeps the next user of the
 * tab from loading a cached thumbnail by its part ID.
 */
const [THUMBNAIL_CACHE_KEY] = crypto.getRandomValues(new BigUint64Array(1));

/** @typedef {[name: string, value: string | number | boolean | File]} FormField */

/**
 * As `sendRequest`, but the promise never settles if the session ends first, and never fulfils after an abort.
 * @type {typeof sendRequest}
 */
async function callApi(path, bodyType, options = {}) {
  const sendOnce = async () => {
    await waitForActiveSession();
    try {
      return await sendRequest(path, bodyType, options);
    } catch (error) {
      if (hasStatus(error, 401)) discardDocument();
      throw error;
    } finally {
      await waitForActiveSession();
    }
  };
  const body = await retryDuringOutage(sendOnce, options.signal);
  options.signal?.throwIfAborted();
  return body;
}

/**
 * @param {string} path @param {FormField[]} fields @param {AbortSignal} signal
 * @param {"json" | "blob"} [bodyType]
 */
function postForm(path, fields, signal, bodyType = "json") {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value instanceof File ? value : String(value));
  return callApi(path, bodyType, { method: "POST", body, signal });
}

/** @param {ModelSource} source @param {string} [prefix] Of the field's name. @returns {Promise<FormField>} */
async function createSourceField(source, prefix = "") {
  if ("reference" in source) return [`${prefix}part`, source.reference];
  const [file] = await loadUpload(source.upload);
  return [`${prefix}file`, file];
}

/** The service applies one unit to every upload of a request that has none. @param {ModelSource[]} sources @returns {FormField[]} */
function createUnitFields(sources) {
  const units = new Set(
    sources.flatMap((source) => ("upload" in source && isUnitlessUpload(source.upload) ? [source.unit] : [])),
  );
  if (units.size > 1)
    throw new Error(`the files are in different units (${[...units].join(", ")}); export one in the other's unit`);
  return [...units].map((unit) => ["unit", unit]);
}

/** @param {string} partId */
const getPartUrl = (partId) => `v1/parts/${encodeURIComponent(partId)}`;

/** @param {string} partId */
export const getThumbnailUrl = (partId) => `${getPartUrl(partId)}/thumbnail?key=${THUMBNAIL_CACHE_KEY}`;

/** @param {string} partId A drawing. @param {number} pageNumber From 1. */
export const getDrawingPageUrl = (partId, pageNumber) => `${getPartUrl(partId)}/pages/${pageNumber}`;

/** @param {string} filename */
export const getExampleUrl = (filename) => `v1/examples/${encodeURIComponent(filename)}`;

/** @returns {Promise<Schemas["SnapshotInfo"]>} */
export const fetchSnapshotInfo = () => callApi("v1/snapshot", "json");

/** @returns {Promise<Schemas["Facets"]>} */
export const fetchFacets = () => callApi("v1/fields", "json");

/** @returns {Promise<Formats>} */
export const fetchFormats = () => callApi("page/formats.json", "json");

/** The filenames of the example sketches. @returns {Promise<string[]>} */
export const fetchExampleNames = () => callApi("v1/examples", "json");

/** @param {string} filename */
export async function fetchExampleFile(filename) {
  return new File([await callApi(getExampleUrl(filename), "blob")], filename, { type: "image/png" });
}

/** @param {QueryParameter[]} parameters @param {AbortSignal} signal @returns {Promise<Schemas["Parts"]>} */
export const browseParts = (parameters, signal) =>
  callApi(`v1/parts?${new URLSearchParams(parameters)}`, "json", { signal });

/** @param {string} reference @param {AbortSignal} signal @returns {Promise<Part>} */
export const fetchPart = async (reference, signal) => (await browseParts([["path", reference]], signal)).parts[0];

/** @param {FormField[]} fields @param {AbortSignal} signal @returns {Promise<SearchResponse>} */
export const searchParts = (fields, signal) => postForm("v1/search", fields, signal);

/** @param {string} partId @param {AbortSignal} signal @returns {Promise<Schemas["Twins"]>} */
export const fetchDuplicates = (partId, signal) => callApi(`${getPartUrl(partId)}/duplicates`, "json", { signal });

/** @param {string} uploadId @param {string} unit @param {AbortSignal} signal @returns {Promise<Schemas["Twins"]>} */
export async function checkUpload(uploadId, unit, signal) {
  const [file] = await loadUpload(uploadId);
  return postForm("v1/check", Object.entries({ files: file, unit }), signal);
}

/** @param {ModelSource} source @param {AbortSignal} signal @returns {Promise<DisplayMesh>} */
export const fetchMesh = async (source, signal) =>
  postForm("v1/mesh", [await createSourceField(source), ...createUnitFields([source])], signal);

/** A PNG image of a drawing or an image file. @param {File} file @param {number} page From 1. @param {AbortSignal} signal @returns {Promise<Blob>} */
export const renderSheet = (file, page, signal) => postForm("v1/sheet", Object.entries({ file, page }), signal, "blob");

/**
 * @param {ModelSource[]} sources Two. @param {boolean} includesMeshes @param {AbortSignal} signal
 * @returns {Promise<Comparison>}
 */
export async function compareModels(sources, includesMeshes, signal) {
  const sourceFields = await Promise.all([
    createSourceField(sources[0], "first_"),
    createSourceField(sources[1], "second_"),
  ]);
  return postForm(
    "v1/compare",
    [...sourceFields, ...createUnitFields(sources), ["deviations", includesMeshes]],
    signal,
  );
}

/**
 * Fetch the strokes of a view of a part.
 * @param {string} partId @param {{number: number, turn: number}} [view] @returns {Promise<Stroke[]>}
 */
export async function fetchViewStrokes(partId, { number, turn } = DEFAULT_VIEW) {
  const { strokes } = await callApi(`${getPartUrl(partId)}/views/${number}/strokes?turn=${turn}`, "json");
  return strokes;
}

/** @param {number} groupCount @param {AbortSignal} signal @returns {Promise<Schemas["Standardisation"]>} */
export const fetchStandardisation = (groupCount, signal) =>
  callApi(`v1/standardisation?top=${groupCount}`, "json", { signal });
