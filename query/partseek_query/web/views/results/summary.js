/** The text around the results: their heading, the votes, remarks, and what to do if there are none. */

import {
  createBlock,
  createElement,
  createIcon,
  createMutedText,
  createTextButton,
  createWrappingText,
  getElement,
  replaceContent,
} from "../../dom.js";
import { formatCount, formatSentence } from "../../formatting.js";
import { fetchExampleFile, getExampleUrl } from "../../service/api.js";
import { getOutcome, isEmptySearch, isSearching, runSearch } from "../../service/search.js";
import { getExampleNames } from "../../service/vault.js";
import { refineSearch, searchByFiles, startSearch, toggleVote } from "../../state/actions.js";
import { formatReference } from "../../state/links.js";
import { getQueryKind, isRankedQuery } from "../../state/query.js";
import { getState, watchState } from "../../state/store.js";
import { createErrorMessage, showError } from "../messages.js";

/** @type {Record<Mode, [title: string, explanation: string]>} */
const INSTRUCTIONS = {
  sketch: ["Sketch a part to find it", "A rough outline in any orientation is enough. Results appear as you draw."],
  file: ["Search by a file", "A model is also checked against the vault, to tell you whether it already exists."],
  part: ["Search by a part", "Find a part, and choose More like this."],
  holes: ["Search by a hole pattern", "Parts match if they have these holes, to within 0.1 mm, in any position."],
  description: ["Describe a part", "Use a few plain words for its shape."],
};

const heading = getElement("results-heading");
const voteList = getElement("votes");
const remarkList = getElement("remarks");
const emptyState = getElement("empty-state");

/** @param {SearchOutcome} outcome */
function formatHeading({ state, results, total, corrected_text, query_kind }) {
  const words = corrected_text ?? state.words.trim();
  const kind = getQueryKind(state);
  if (kind === "words")
    return words ? `${total ? formatCount(total, "result") : "Results"} for “${words}”` : "Parts that pass the filters";
  // A link may name the part by its ID.
  const partName = formatReference(results.find(({ part }) => part === state.like)?.path ?? state.like);
  const headings = {
    sketch: "Similar to your sketch",
    image: `Similar to your ${query_kind ?? "file"}`,
    model: "Similar to your model",
    part: `Similar to ${partName}`,
    drawing: `Similar to ${partName}`,
    holes: state.mode === "part" ? `With these holes of ${partName}` : "With this hole pattern",
    faces: `With these faces of ${partName}`,
    description: `Looking like “${state.description.trim()}”`,
  };
  return headings[kind] + (words ? `, matching “${words}”` : "");
}

/** @param {SearchOutcome} outcome */
function createRemarks({ state, error, warnings = [], corrected_text, ignored_words = [] }) {
  if (error) return [createErrorMessage(error, () => runSearch(getState()))];
  const remarks = [
    ...warnings.map(formatSentence),
    corrected_text && `Nothing matches “${state.words.trim()}”, so its spelling was corrected.`,
    ignored_words.length > 0 && `No part matches every word. These results ignore: ${ignored_words.join(", ")}.`,
  ];
  return remarks.filter(Boolean).map((text) => createElement("p", { className: "banner" }, text));
}

/** @param {string} title @param {string} explanation */
const createExplanation = (title, explanation) => [
  createElement("h2", {}, title),
  createElement("p", { className: "muted" }, explanation),
];

function createExamples() {
  const buttons = getExampleNames().map((filename) => {
    const alt = `Example sketch: ${filename.replace(/\.png$/, "")}`;
    const image = createElement("img", { src: getExampleUrl(filename), alt });
    const searchByExample = async () => searchByFiles([await fetchExampleFile(filename)]);
    const onclick = () => searchByExample().catch(showError);
    return createElement("button", { type: "button", className: "thumbnail", onclick }, image);
  });
  return buttons.length
    ? [createElement("h3", {}, "Or try a simulated sketch"), createBlock("examples", ...buttons)]
    : [];
}

/** @param {PageState} state */
function createNoResults(state) {
  const hasInput = getQueryKind(state) !== "words";
  const searchByWordsAlone = () => startSearch({ mode: "sketch", sketches: [[]] });
  return [
    ...createExplanation("Nothing found", "No part that you have access to matches this search."),
    Object.keys(state.filters).length + state.classes.length > 0 &&
      createTextButton("Search without filters", () => refineSearch({ filters: {}, classes: [] })),
    hasInput && state.words.trim() !== "" && createTextButton("Search by the words alone", searchByWordsAlone),
  ];
}

watchState(
  (state) => [getOutcome().id, isEmptySearch(state), state.mode, isSearching() && !getOutcome().results.length],
  (state) => {
    const outcome = getOutcome();
    const hasResults = outcome.results.length > 0;
    heading.hidden = !hasResults;
    const headingText = hasResults ? formatHeading(outcome) : "";
    if (heading.textContent !== headingText) heading.replaceChildren(createWrappingText(headingText));

    const isAwaitingResults = isSearching() && !hasResults;
    remarkList.replaceChildren(...(isAwaitingResults ? [] : createRemarks(outcome)));
    emptyState.hidden = hasResults || (!isAwaitingResults && outcome.error !== undefined);
    if (emptyState.hidden) emptyState.replaceChildren();
    else if (isAwaitingResults && !isEmptySearch(state)) replaceContent(emptyState, createMutedText("Searching…"));
    else if (!isEmptySearch(state)) replaceContent(emptyState, ...createNoResults(state));
    else {
      const examples = state.mode === "sketch" ? createExamples() : [];
      replaceContent(emptyState, ...createExplanation(...INSTRUCTIONS[state.mode]), ...examples);
    }
  },
);

watchState(
  (state) => isRankedQuery(state) && [state.relevant, state.irrelevant],
  (state) => {
    const buttons = /** @type {const} */ (["relevant", "irrelevant"]).flatMap((kind) =>
      state[kind].map((reference) => {
        const name = formatReference(reference);
        return createElement(
          "button",
          { type: "button", ariaLabel: `Remove the mark on ${name}`, onclick: () => toggleVote(reference, kind) },
          createIcon(kind === "relevant" ? "thumb-up" : "thumb-down"),
          createElement("span", {}, createWrappingText(name)),
          createIcon("close"),
        );
      }),
    );
    replaceContent(voteList, ...(isRankedQuery(state) ? buttons : []));
  },
);
