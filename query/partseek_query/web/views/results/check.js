/** Whether an uploaded model exists in the vault, nearly exists or is new. */

import { createBlock, createElement, createList, createMutedText, getElement } from "../../dom.js";
import { formatCount, formatLength, formatMetadataSummary, formatPartName } from "../../formatting.js";
import { checkUpload } from "../../service/api.js";
import { hasStatus } from "../../service/http.js";
import { getVaultVersion } from "../../service/vault.js";
import { createPartOperand, createUploadOperand } from "../../state/actions.js";
import { getReference } from "../../state/links.js";
import { getQueryKind } from "../../state/query.js";
import { watchState } from "../../state/store.js";
import { createErrorMessage } from "../messages.js";
import { createCompareButton, createPathLink } from "../parts.js";

/** The deviation of a part with at most MAX_NEAR_DIFFERENCES, as a fraction of its length. */
const MAX_NEAR_DEVIATION = 0.1;
const MAX_NEAR_DIFFERENCES = 4;
/** The deviation of a part with any number of differences, as a fraction of its width. */
const MAX_SLIGHT_DEVIATION = 0.05;
const MAX_LISTED_PARTS = 3;
const MAX_LISTED_DIFFERENCES = 2;
const RELATION_LABELS = { mirror: "Mirror image", scaled: "Same shape at another scale" };

const notice = getElement("check");

/** @typedef {{part: Part, notes: string[]}} Finding */

/** @param {"exists" | "near" | "new" | "pending"} verdict @param {string} title @param {import("../../dom.js").Child[]} details */
function showVerdict(verdict, title, ...details) {
  notice.dataset.verdict = verdict;
  notice.replaceChildren(createBlock("", createElement("h2", {}, title), ...details));
  notice.hidden = false;
}

/** The number of files other than `part`'s own that hold it. @param {Part} part */
const countCopies = (part) => new Set([part.path, ...part.copies]).size - 1;

/** @param {Finding[]} findings @param {string} uploadOperand */
function createFindingList(findings, uploadOperand) {
  const items = findings.map(({ part, notes }) => {
    const copyCount = countCopies(part);
    const details = [...notes, formatMetadataSummary(part), copyCount && formatCount(copyCount, "copy", "copies")];
    const operand = createPartOperand(getReference(part));
    return [
      createBlock("", createPathLink(part), createMutedText(details.filter(Boolean).join(" · "))),
      createCompareButton(formatPartName(part), operand, uploadOperand),
    ];
  });
  const otherItems = items.slice(MAX_LISTED_PARTS);
  const summary = createElement("summary", {}, `${otherItems.length} more`);
  return [
    createList(items.slice(0, MAX_LISTED_PARTS), "part-list"),
    otherItems.length > 0 && createElement("details", {}, summary, createList(otherItems, "part-list")),
  ];
}

/** @param {Schemas["Twins"]} response @param {string} uploadOperand */
function showCheck({ duplicates, similar }, uploadOperand) {
  const sameParts = duplicates.filter(({ kind }) => kind === "same");
  if (sameParts.length) {
    const isProven = sameParts.some(({ verified }) => verified);
    const fileCount = new Set(sameParts.flatMap(({ path, copies }) => [path, ...copies])).size;
    const title = `This part ${isProven ? "already" : "probably"} exists, in ${formatCount(fileCount, "file")}`;
    const findings = sameParts.map((part) => ({ part, notes: part.verified ? [] : ["Compared by its preview only"] }));
    return showVerdict("exists", title, ...createFindingList(findings, uploadOperand));
  }

  const differentParts = similar.filter(({ relation }) => relation === "different");
  /** @type {Finding[]} */
  const findings = [
    ...differentParts.filter(isNearlySame).map(describeDifferences),
    ...duplicates.flatMap((part) => (part.kind === "same" ? [] : [{ part, notes: [RELATION_LABELS[part.kind]] }])),
  ];
  if (findings.length)
    return showVerdict("near", "This part nearly exists", ...createFindingList(findings, uploadOperand));
  const closest = differentParts.slice(0, 1).map(describeDifferences);
  const explanation = `No part that you have access to is nearly the same.${closest.length ? " The closest is:" : ""}`;
  showVerdict(
    "new",
    "This part is new",
    createMutedText(explanation),
    ...(closest.length ? createFindingList(closest, uploadOperand) : []),
  );
}

/** The service also lists parts that only have a similar outline. @param {Schemas["SimilarPart"]} part */
const isNearlySame = ({ max_deviation_mm, size: [length, width], differences }) =>
  max_deviation_mm <= MAX_SLIGHT_DEVIATION * width ||
  (max_deviation_mm <= MAX_NEAR_DEVIATION * length && differences.length <= MAX_NEAR_DIFFERENCES);

/** @param {Schemas["SimilarPart"]} part @returns {Finding} */
function describeDifferences(part) {
  const unlistedCount = part.differences.length - MAX_LISTED_DIFFERENCES;
  const differences = [
    ...part.differences.slice(0, MAX_LISTED_DIFFERENCES),
    ...(unlistedCount > 0 ? [`${unlistedCount} more`] : []),
  ];
  return { part, notes: [`Differs by ${formatLength(part.max_deviation_mm)}`, ...differences] };
}

watchState(
  (state) => getQueryKind(state) === "model" && [state.upload, state.unit, getVaultVersion()],
  async (state, signal) => {
    notice.hidden = true;
    notice.replaceChildren();
    if (getQueryKind(state) !== "model") return;
    showVerdict("pending", "Checking whether this part exists…");
    showCheck(await checkUpload(state.upload, state.unit, signal), createUploadOperand(state));
  },
  (error, retry) => {
    showVerdict("pending", "It is not known whether this part exists", createErrorMessage(error, retry));
    // The search reports a file that is missing or invalid.
    notice.hidden = !("status" in error) || hasStatus(error, 413, 422);
  },
);
