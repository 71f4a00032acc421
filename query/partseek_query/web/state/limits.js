/** The limits on a search. The service rejects a request that exceeds one of them. */

/** In characters, of the words, the description and each filter. */
export const MAX_TEXT_LENGTH = 200;
/** In characters, of a reference to a part or the name of a class. */
export const MAX_NAME_LENGTH = 4096;
export const MAX_FILTER_COUNT = 100;
export const MAX_CLASS_COUNT = 1000;
export const MAX_IMAGE_COUNT = 3;
export const MAX_SHEET_VIEW_COUNT = 100;
export const MAX_FEATURE_COUNTS = { holeIds: 500, faceIds: 200 };
const MAX_VOTE_COUNT = 20;

/** A part that is the query counts as relevant. @param {"relevant" | "irrelevant"} kind @param {Mode} mode */
export const getMaxVoteCount = (kind, mode) => MAX_VOTE_COUNT - Number(kind === "relevant" && mode === "part");
