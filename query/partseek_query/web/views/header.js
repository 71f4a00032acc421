/** The page's header: the words box, the views, the vault's summary and the user. */

import { getElement, isShortcutEvent, listenForEdits } from "../dom.js";
import { formatCount, formatDate } from "../formatting.js";
import { getOutcome } from "../service/search.js";
import { signOut } from "../service/session.js";
import { getVault } from "../service/vault.js";
import { refineSearch } from "../state/actions.js";
import { formatReference } from "../state/links.js";
import { getState, navigate, watchState } from "../state/store.js";
import { PAGE_SIZE } from "../state/url_codec.js";
import { showError } from "./messages.js";

const wordsInput = /** @type {HTMLInputElement} */ (getElement("words"));
const suggestionList = getElement("word-suggestions");
const menu = getElement("menu");
const vaultSummary = getElement("vault");
const userLabel = getElement("user");
const userName = getElement("user-name");
const signOutButton = getElement("sign-out");
/** @type {PageState["view"][]} */
const VIEW_NAMES = ["search", "standardisation"];

/** Show who is signed in, unless the service runs without authentication. @param {Session} session */
export function showUser({ caller, tokens, sso }) {
  userName.textContent = caller;
  userLabel.hidden = signOutButton.hidden = !tokens && !sso;
}

signOutButton.onclick = () =>
  signOut().catch((error) => showError(new Error(`You are still signed in: ${error.message}`)));

listenForEdits(wordsInput, () => {
  if (wordsInput.value !== getState().words) refineSearch({ words: wordsInput.value }, "words");
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || !isShortcutEvent(event)) return;
  event.preventDefault();
  wordsInput.focus();
});

for (const view of VIEW_NAMES) {
  const button = /** @type {HTMLElement} */ (menu.querySelector(`[data-view="${view}"]`));
  const section = getElement(`${view}-view`);
  button.onclick = () => {
    menu.hidePopover();
    navigate({ view, top: PAGE_SIZE });
  };
  watchState(
    (state) => state.view,
    (state) => {
      section.hidden = state.view !== view;
      button.ariaCurrent = state.view === view ? "page" : null;
    },
  );
}

watchState(
  (state) => state.words,
  ({ words }) => {
    wordsInput.value = words;
  },
);

watchState(
  () => getOutcome().suggestions,
  () => suggestionList.replaceChildren(...(getOutcome().suggestions ?? []).map((text) => new Option("", text))),
);

// The title tells history entries and tabs apart.
watchState(
  ({ part, words }) => [part, words],
  ({ part, words }) => {
    document.title = [formatReference(part) || words.trim(), "partseek"].filter(Boolean).join(" · ");
  },
);

watchState(
  () => getVault().snapshot,
  () => {
    const { parts, drawings, created } = getVault().snapshot;
    const counts = [formatCount(parts, "part"), ...(drawings ? [formatCount(drawings, "drawing")] : [])];
    vaultSummary.textContent = `${counts.join(", ")}, indexed ${formatDate(created)}`;
  },
);
