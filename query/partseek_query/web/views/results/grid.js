/** The grid of result cards. */

import {
  createBlock,
  createElement,
  createIconButton,
  createMutedText,
  createWrappingText,
  getElement,
  replaceContent,
} from "../../dom.js";
import {
  formatCount,
  formatLength,
  formatMeasurement,
  formatMetadataSummary,
  formatParent,
  formatPartName,
  formatSize,
} from "../../formatting.js";
import { getOutcome, isSearching } from "../../service/search.js";
import { createPartOperand, searchByPart, toggleOperand, toggleVote } from "../../state/actions.js";
import { getReference } from "../../state/links.js";
import { isRankedQuery } from "../../state/query.js";
import { getState, navigate, restoreScrollPosition, watchState } from "../../state/store.js";
import { MAX_RESULT_COUNT, PAGE_SIZE } from "../../state/url_codec.js";
import { showError } from "../messages.js";
import { createPanelLink, createThumbnail, hasGeometry, isDrawing } from "../parts.js";

const section = getElement("results-section");
const grid = getElement("results");
const showMoreButton = getElement("show-more");

/** The cards on the page, by the JSON of their content. Most recur after each stroke. @type {Map<string, HTMLElement>} */
let cardsByContent = new Map();

/** Everything that the card of `part` shows. @param {Part} part @param {boolean} acceptsVotes */
function describeCard(part, acceptsVotes) {
  const dimensionCount = part.dimensions?.length ?? 0;
  const facts = [
    hasGeometry(part) && formatSize(part),
    typeof part.deviation_mm === "number" && formatDeviation(part.deviation_mm),
    dimensionCount > 0 && `Matches ${formatCount(dimensionCount, "dimension")}`,
  ];
  return {
    partId: part.part,
    path: part.path,
    reference: getReference(part),
    name: formatPartName(part),
    facts: facts.filter(Boolean),
    notes: [formatMetadataSummary(part), formatParent(part)].filter(Boolean),
    badges: listBadges(part),
    isVotable: acceptsVotes && hasGeometry(part),
    isComparable: hasGeometry(part),
    isSearchable: !isWithoutShape(part),
  };
}

/** @param {ReturnType<typeof describeCard>} content */
function createCard({ partId, path, reference, name, facts, notes, badges, isVotable, isComparable, isSearchable }) {
  const link = createPanelLink(
    reference,
    createThumbnail(partId),
    createElement("strong", {}, createWrappingText(name)),
    ...facts.map((fact) => createElement("span", {}, fact)),
    ...notes.map((note) => createMutedText(createWrappingText(note))),
    createBlock("badges", ...badges.map((text) => createElement("span", { className: "badge" }, text))),
  );
  Object.assign(link, { className: "card-body", title: path });

  /** @param {"relevant" | "irrelevant"} kind */
  const createVoteButton = (kind) => {
    const button = createIconButton(kind === "relevant" ? "thumb-up" : "thumb-down", `Mark ${name} as ${kind}`, () => {
      try {
        toggleVote(reference, kind);
      } catch (error) {
        showError(/** @type {Error} */ (error));
      }
    });
    button.dataset[kind] = reference;
    return button;
  };
  const operand = createPartOperand(reference);
  const compareButton = createIconButton("compare", `Compare ${name}`, () => toggleOperand(operand));
  compareButton.dataset.operand = operand;
  const buttons = createBlock(
    "card-actions",
    isVotable && createVoteButton("relevant"),
    isVotable && createVoteButton("irrelevant"),
    isComparable && compareButton,
    isSearchable && createIconButton("search", `More like ${name}`, () => searchByPart(reference)),
  );
  return createElement("li", { className: "card" }, link, buttons);
}

/** @param {number} millimetres */
const formatDeviation = (millimetres) =>
  formatMeasurement(millimetres) === "0" ? "Exact match" : `Within ${formatLength(millimetres)}`;

/** @param {Part} part */
const isWithoutShape = (part) => !hasGeometry(part) && !isDrawing(part);

/** @param {Part} part */
function listBadges(part) {
  const badges = [
    isDrawing(part) && "Drawing",
    isWithoutShape(part) && "No geometry",
    part.alike_count && (part.size_count === 1 ? `${part.alike_count + 1} similar` : `${part.size_count} sizes`),
    part.drawings.length && formatCount(part.drawings.length, "drawing"),
  ];
  return badges.filter((badge) => typeof badge === "string");
}

/** @param {SearchOutcome} outcome */
function showCards({ results, state }) {
  const acceptsVotes = isRankedQuery(state);
  const entries = results.map((part) => {
    const content = describeCard(part, acceptsVotes);
    const key = JSON.stringify(content);
    return /** @type {const} */ ([key, cardsByContent.get(key) ?? createCard(content)]);
  });
  cardsByContent = new Map(entries);
  replaceContent(grid, ...cardsByContent.values());
  markPressedButtons();
}

function markPressedButtons() {
  const { relevant, irrelevant, compare } = getState();
  for (const [name, values] of Object.entries({ relevant, irrelevant, operand: compare.slice(0, 1) })) {
    for (const button of grid.querySelectorAll(`[data-${name}]`)) {
      button.ariaPressed = String(values.includes(button.getAttribute(`data-${name}`) ?? ""));
    }
  }
}

showMoreButton.onclick = () =>
  navigate({ top: getState().top + PAGE_SIZE }, { replacesEntry: true, keepsScroll: true });

watchState(
  () => getOutcome().id,
  () => {
    const { id, results, state } = getOutcome();
    const previousCount = grid.childElementCount;
    showCards(getOutcome());
    if (document.activeElement === showMoreButton) {
      grid.children[Math.min(previousCount, results.length - 1)]?.querySelector("a")?.focus({ preventScroll: true });
    }
    showMoreButton.hidden = results.length < state.top || state.top >= MAX_RESULT_COUNT;
    if (id > 0) restoreScrollPosition();
  },
);

watchState((state) => state.compare, markPressedButtons);

watchState(isSearching, () => {
  section.ariaBusy = String(isSearching());
});
