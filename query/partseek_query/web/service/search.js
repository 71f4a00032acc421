/** Running the search that the state describes. */

import { formatReference } from "../state/links.js";
import { getFilterParameters, getQueryKind, isRankedQuery } from "../state/query.js";
import { getState, navigate, notifyWatchers, watchState } from "../state/store.js";
import { loadUpload } from "../state/uploads.js";
import { DEFAULT_STATE, encodeState } from "../state/url_codec.js";
import { browseParts, fetchPart, searchParts } from "./api.js";
import { hasStatus } from "./http.js";
import { getVault, getVaultVersion, refreshVault } from "./vault.js";

const MAX_CLASS_COUNT = 20;
/**
 * The minimum time before and between the searches of a stroke that is being drawn. Such a search and its thumbnails
 * occupy the service for about 150 ms, and delay the search of a stroke that ends meanwhile.
 */
const DRAWING_SEARCH_INTERVAL_MS = 500;

/** @type {SearchOutcome} */
let outcome = { id: 0, state: DEFAULT_STATE, results: [], classes: [] };
/** The search in progress. @type {AbortController | undefined} */
let controller;
/** When the unfinished stroke began or was last searched. @type {number | undefined} */
let intervalStartTime;
let drawingTimer = 0;

/** The last completed search. Watchers select its `id`. */
export const getOutcome = () => outcome;

export const isSearching = () => controller !== undefined;

/** Whether `state` has no input, words or filters. @param {PageState} state */
export const isEmptySearch = (state) => getQueryKind(state) === "words" && !getFilterParameters(state).length;

watchState(
  (state) => [encodeState({ ...state, view: "search", part: "", compare: [] }), getVaultVersion()],
  (state) => runSearch(state),
);

/**
 * Search by `sketches`, which include an unfinished stroke, once no search is in progress or has just run. A short
 * stroke is not searched before it ends, because the service would still be busy with that search at its end.
 * @param {Sketch[]} sketches
 */
export function searchWhileDrawing(sketches) {
  clearTimeout(drawingTimer);
  if (outcome.id === 0) return; // The page is still loading.
  intervalStartTime ??= performance.now();
  const delayMs = isSearching()
    ? DRAWING_SEARCH_INTERVAL_MS
    : intervalStartTime + DRAWING_SEARCH_INTERVAL_MS - performance.now();
  if (delayMs > 0) drawingTimer = setTimeout(() => searchWhileDrawing(sketches), delayMs);
  else runSearch({ ...getState(), sketches }, { isDrawing: true });
}

/** Abort the search in progress, and search for `state`. @param {PageState} state */
export async function runSearch(state, { isDrawing = false } = {}) {
  clearTimeout(drawingTimer);
  controller?.abort();
  controller = new AbortController();
  const { signal } = controller;
  intervalStartTime = isDrawing ? performance.now() : undefined;
  queueMicrotask(notifyWatchers);
  /** @param {Partial<SearchResults>} response */
  const publishOutcome = (response, isFinal = true) => {
    if (signal.aborted) return;
    outcome = { results: [], classes: [], ...response, id: outcome.id + 1, state };
    if (isFinal) controller = undefined;
    notifyWatchers();
  };
  try {
    // Ranking by appearance is too slow to follow the pen, so the ranking by lines is shown first.
    const isLinesFirst = getVault().snapshot.has_appearance && getQueryKind(state) === "sketch";
    if (isLinesFirst && (isDrawing || state.sketches !== outcome.state.sketches)) {
      publishOutcome(await fetchResults(state, signal, [["lines_only", "true"]]), isDrawing);
      if (isDrawing) return;
    }
    publishOutcome(await fetchResults(state, signal));
  } catch (error) {
    if (hasStatus(error, 404)) await removeMissingVotes(state, signal);
    publishOutcome({ error: /** @type {Error} */ (error) });
  }
}

/**
 * @param {PageState} state @param {AbortSignal} signal @param {QueryParameter[]} [options]
 * @returns {Promise<Partial<SearchResults>>}
 */
async function fetchResults(state, signal, options = []) {
  if (isEmptySearch(state)) return {};
  /** @type {QueryParameter[]} */
  const parameters = [...getFilterParameters(state), ...options, ["top", String(state.top)]];
  if (getQueryKind(state) === "words" && !state.words.trim()) {
    const { parts } = await browseParts(parameters, signal);
    refreshVault(); // This response does not name its snapshot.
    return { results: parts };
  }
  if (state.mode === "part" && state.likeId) await verifySelectedPart(state, signal);
  const fields = [...parameters, ...(await createInputFields(state)), ...createRankingFields(state)];
  const response = await searchParts(fields, signal);
  if (response.snapshot !== getVault().snapshot.snapshot) refreshVault();
  return response;
}

/** Throw if the IDs of the selected holes or faces may denote others. @param {PageState} state @param {AbortSignal} signal */
async function verifySelectedPart({ like, likeId }, signal) {
  if ((await fetchPart(like, signal)).part === likeId) return;
  throw new Error(`${formatReference(like)} has changed since its holes or faces were selected; select them again`);
}

/** @param {string} name @param {(string | number | File)[]} values @returns {import("./api.js").FormField[]} */
const repeatField = (name, values) => values.map((value) => [name, value]);

/** @param {PageState} state @returns {Promise<import("./api.js").FormField[]>} */
async function createInputFields(state) {
  if (getQueryKind(state) === "words") return [];
  switch (state.mode) {
    case "sketch":
      return [["strokes", JSON.stringify(state.sketches.filter((sketch) => sketch.length))]];
    case "file":
      return [
        ...repeatField("files", await loadUpload(state.upload)),
        ...repeatField("crop", state.crop.join(",").match(/(?:[^,]+,){3}[^,]+/g) ?? []),
        ...repeatField("view_ids", state.sheetViews),
        ["unit", state.unit],
        ["input_type", state.inputType],
      ];
    case "part":
      return [
        ["like", state.like],
        ...repeatField("hole_ids", state.holeIds),
        ...repeatField("face_ids", state.faceIds),
      ];
    case "holes":
      return [
        [
          "holes",
          state.holes
            .split(/\n/)
            .filter((line) => line.trim())
            .join(";"),
        ],
      ];
    case "description":
      return [["describe", state.description]];
  }
}

/** @param {PageState} state @returns {import("./api.js").FormField[]} */
function createRankingFields(state) {
  if (!isRankedQuery(state)) return [];
  return [
    ["fold", true],
    ["classify", MAX_CLASS_COUNT],
    ...repeatField("like", state.relevant),
    ...repeatField("unlike", state.irrelevant),
    ...repeatField("classes", state.classes),
  ];
}

/**
 * Search again without the votes on parts that have been deleted, or that the recipient of a link may not see.
 * @param {PageState} state @param {AbortSignal} signal
 */
async function removeMissingVotes(state, signal) {
  /** @param {string} reference */
  const isMissing = (reference) =>
    fetchPart(reference, signal).then(
      () => false,
      (error) => hasStatus(error, 404),
    );
  /** @param {string[]} references */
  const selectExisting = async (references) => {
    const missingFlags = await Promise.all(references.map(isMissing));
    return references.filter((_, index) => !missingFlags[index]);
  };
  const [relevant, irrelevant] = await Promise.all([state.relevant, state.irrelevant].map(selectExisting));
  if (!signal.aborted) navigate({ relevant, irrelevant }, { replacesEntry: true, keepsScroll: true });
}
