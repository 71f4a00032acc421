/** The choice of input, and the inputs that are typed. */

import { getElement, listenForEdits } from "../../dom.js";
import { getVault } from "../../service/vault.js";
import { refineSearch, startSearch } from "../../state/actions.js";
import { getQueryKind } from "../../state/query.js";
import { getState, watchState } from "../../state/store.js";

/** @type {Mode[]} */
const MODES = ["sketch", "file", "part", "holes", "description"];

const querySection = getElement("query-section");
let shownWords = "";

for (const mode of MODES) {
  const section = getElement(`${mode}-input`);
  /** A search by a part starts from a result, so that mode has no button. @type {HTMLElement | null} */
  const button = document.querySelector(`[data-mode="${mode}"]`);
  button?.addEventListener("click", () => {
    if (getState().mode !== mode) startSearch({ mode });
    querySection.classList.remove("is-collapsed");
  });
  watchState(
    (state) => [state.mode, getVault().snapshot.has_appearance],
    (state) => {
      section.hidden = state.mode !== mode;
      if (!button) return;
      button.ariaPressed = String(state.mode === mode);
      button.hidden = mode === "description" && state.mode !== mode && !getVault().snapshot.has_appearance;
    },
  );
}

// In one column, an empty input would push the results of a search by words off the screen.
watchState(
  (state) => [state.words, getQueryKind(state)],
  (state) => {
    const isWordsOnly = getQueryKind(state) === "words" && state.words.trim() !== "";
    // An input that the user has just emptied stays open.
    querySection.classList.toggle("is-collapsed", isWordsOnly && state.words !== shownWords);
    shownWords = state.words;
  },
);

for (const key of /** @type {const} */ (["holes", "description"])) {
  const input = /** @type {HTMLInputElement} */ (getElement(key));
  listenForEdits(input, () => refineSearch({ [key]: input.value }, key));
  watchState(
    (state) => state[key],
    (state) => {
      input.value = state[key];
    },
  );
}
