/** What the state asks the service: the kind of query, and the options and filters that apply to it. */

import { createPartOperand, createUploadOperand } from "./actions.js";
import { convertFilter } from "./filters.js";
import { isDrawingPath, isModelUpload } from "./uploads.js";

/** The filters that apply only to some kinds of query. @type {Map<string, QueryKind[]>} */
const KINDS_BY_FILTER = new Map([
  ["same_size", ["model", "part"]],
  ["mirror", ["model", "part", "faces"]],
  ["mates", ["holes"]],
  ["kind", ["words", "sketch", "image", "model", "part", "drawing", "description"]],
]);
/** The kinds whose results are ranked by similarity, and so have classes and accept feedback. @type {QueryKind[]} */
const RANKED_KINDS = ["sketch", "image", "model", "part", "drawing", "description"];

/** @param {PageState} state @returns {QueryKind} "words" if the current mode has no input. */
export function getQueryKind({ mode, sketches, upload, like, holeIds, faceIds, holes, description }) {
  if (mode === "sketch" && sketches.some((sketch) => sketch.length)) return "sketch";
  if (mode === "file" && upload) return isModelUpload(upload) ? "model" : "image";
  if (mode === "part" && isDrawingPath(like)) return "drawing";
  if (mode === "part" && like) return holeIds.length ? "holes" : faceIds.length ? "faces" : "part";
  if (mode === "holes" && holes.trim()) return "holes";
  if (mode === "description" && description.trim()) return "description";
  return "words";
}

/** @param {PageState} state */
export const isRankedQuery = (state) => RANKED_KINDS.includes(getQueryKind(state)) && !isDrawingsOnly(state);

/** @param {string} name @param {PageState} state */
export function isFilterApplicable(name, state) {
  if ((name === "same_size" || name === "mirror") && isDrawingsOnly(state)) return false;
  return KINDS_BY_FILTER.get(name)?.includes(getQueryKind(state)) ?? true;
}

/** @param {PageState} state @returns {boolean} */
const isDrawingsOnly = (state) => state.filters.kind === "drawing" && isFilterApplicable("kind", state);

/** As `convertFilter`, but a filter that would exclude every drawing is an error. @param {string} name @param {PageState} state */
export const convertQueryFilter = (name, state) =>
  (name === "size" || name === "hole") && isDrawingsOnly(state)
    ? { parameters: [], error: "only models are measured; show all or models" }
    : convertFilter(name, state.filters);

/** The parameters of the words, and of the filters that are valid and apply to the query. @param {PageState} state */
export function getFilterParameters(state) {
  const parameters = Object.keys(state.filters)
    .filter((name) => isFilterApplicable(name, state))
    .flatMap((name) => convertQueryFilter(name, state).parameters);
  if (state.words.trim()) parameters.push(["text", state.words]);
  return parameters;
}

/** The query as an operand of a comparison, if it is a model or a part. @param {PageState} state */
export function getQueryOperand(state) {
  const kind = getQueryKind(state);
  if (state.mode === "part" && state.like && kind !== "drawing") return createPartOperand(state.like);
  return kind === "model" ? createUploadOperand(state) : undefined;
}
