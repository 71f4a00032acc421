/** The changes of state that several views trigger. */

import { getMaxVoteCount } from "./limits.js";
import { formatReference } from "./links.js";
import { getState, navigate } from "./store.js";
import { formatUploadName, saveUpload } from "./uploads.js";
import { DEFAULT_STATE, PAGE_SIZE } from "./url_codec.js";

const PART_OPERAND_PREFIX = "part:";

/** Search by a new input, without the previous one's feedback and classes. @param {Partial<PageState>} input */
export function startSearch(input) {
  const { compare } = getState();
  navigate({
    view: "search",
    classes: [],
    relevant: [],
    irrelevant: [],
    top: PAGE_SIZE,
    part: "",
    compare: compare.length === 1 ? compare : [],
    ...input,
  });
}

/** Change the current search, and show its first page. @param {Partial<PageState>} changes @param {string} [editGroup] */
export function refineSearch(changes, editGroup) {
  navigate({ ...changes, view: "search", top: PAGE_SIZE }, { editGroup });
}

/** @param {File[]} files */
export async function searchByFiles(files) {
  const upload = await saveUpload(files);
  const { unit, inputType, crop, sheetViews } = DEFAULT_STATE;
  startSearch({ mode: "file", upload, unit, inputType, crop, sheetViews, words: "" });
}

/**
 * Search by a whole part, or by some of its holes or faces.
 * @param {string} reference @param {Partial<FeatureSelection & {likeId: string}>} [selection]
 */
export function searchByPart(reference, { likeId = "", holeIds = [], faceIds = [] } = {}) {
  startSearch({ mode: "part", like: reference, likeId, holeIds, faceIds, words: "" });
}

/** @param {string} reference The empty string closes the panel. */
export function openPart(reference) {
  const { compare } = getState();
  navigate({ part: reference, compare: compare.length === 1 ? compare : [] }, { keepsScroll: true });
}

/**
 * Add `reference` to the list `kind`, or remove it if it is there. Throws if the list is full.
 * @param {string} reference @param {"relevant" | "irrelevant"} kind
 */
export function toggleVote(reference, kind) {
  const state = getState();
  /** @param {string[]} references */
  const removeVote = (references) => references.filter((other) => other !== reference);
  const votes = { relevant: removeVote(state.relevant), irrelevant: removeVote(state.irrelevant) };
  if (!state[kind].includes(reference)) {
    const maxCount = getMaxVoteCount(kind, state.mode);
    if (votes[kind].length >= maxCount) {
      throw new Error(`a search can have ${maxCount} results marked as ${kind}; remove a mark to add another`);
    }
    votes[kind].push(reference);
  }
  navigate(votes, { keepsScroll: true });
}

/** An *operand* is one side of a comparison. @param {string} reference */
export const createPartOperand = (reference) => PART_OPERAND_PREFIX + reference;

/** @param {{upload: string, unit: string}} source */
export const createUploadOperand = ({ upload, unit }) => `upload:${unit}:${upload}`;

/** @param {string} operand @returns {ModelSource} */
export function parseOperand(operand) {
  const [, unit, upload] = operand.match(/^upload:(\w+):(.*)$/s) ?? [];
  return upload ? { upload, unit } : { reference: operand.slice(PART_OPERAND_PREFIX.length) };
}

/** @param {string} operand */
export function formatOperand(operand) {
  const source = parseOperand(operand);
  return "upload" in source ? formatUploadName(source.upload) : formatReference(source.reference);
}

/** @param {string[]} operands Two open their comparison, and one is kept until the user chooses a second. */
export function setOperands(...operands) {
  navigate({ compare: operands }, { keepsScroll: true });
}

/** Choose `operand` as the first or second side of a comparison, or deselect it. @param {string} operand */
export function toggleOperand(operand) {
  const { compare, part } = getState();
  const operands = compare.includes(operand) ? [] : [...compare.slice(0, 1), operand];
  // A panel would cover the results, from which the second side is chosen.
  navigate({ compare: operands, part: operands.length === 1 ? "" : part }, { keepsScroll: true });
}
