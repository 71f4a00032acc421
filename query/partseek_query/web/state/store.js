/** The page's state. The URL holds it, so a reload, Back, Forward and a pasted link all restore it. */

import { DEFAULT_STATE, decodeState, encodeState } from "./url_codec.js";

let state = DEFAULT_STATE;
/** The changes made while the page loads, or null once it has. @type {Partial<PageState> | null} */
let pendingChanges = {};
/** @type {string | undefined} */
let lastEditGroup;
let savedScrollPosition = 0;
/** @type {(() => void)[]} */
const watchers = [];

export const getState = () => state;

/**
 * Apply `changes` in a new history entry.
 * @param {Partial<PageState>} changes
 * @param {object} [options]
 * @param {string} [options.editGroup] Consecutive changes of one group, such as keystrokes, share an entry.
 * @param {boolean} [options.replacesEntry] Whether to overwrite the current entry in any case.
 * @param {boolean} [options.keepsScroll] Whether to stay at the scroll position, instead of returning to the top.
 */
export function navigate(changes, { editGroup, replacesEntry = false, keepsScroll = false } = {}) {
  if (pendingChanges) {
    Object.assign(pendingChanges, changes);
    return;
  }
  const previousFragment = encodeState(state);
  state = { ...state, ...changes };
  const fragment = encodeState(state);
  if (fragment !== previousFragment) {
    const isSameEntry = replacesEntry || (editGroup !== undefined && editGroup === lastEditGroup);
    const entry = { ...history.state, scrollY: keepsScroll ? scrollY : 0 };
    history[isSameEntry ? "replaceState" : "pushState"](entry, "", location.pathname + fragment);
    lastEditGroup = editGroup;
    savedScrollPosition = 0;
    if (!keepsScroll) scrollTo(0, 0);
  }
  notifyWatchers();
}

/**
 * Call `render` once the page has loaded, and again whenever the JSON of `select`'s result changes.
 * @param {(state: PageState) => unknown} select
 * @param {(state: PageState, signal: AbortSignal) => unknown} render The next call aborts `signal`.
 * @param {(error: Error, retry: () => void) => void} [onError] Receives the rejection of a call that is still current.
 */
export function watchState(select, render, onError = (error) => reportError(error)) {
  /** @type {string | null} */
  let renderedKey = null;
  let controller = new AbortController();
  const runRender = async () => {
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    try {
      await render(state, signal);
    } catch (error) {
      if (!signal.aborted) onError(/** @type {Error} */ (error), runRender);
    }
  };
  watchers.push(() => {
    const key = JSON.stringify([select(state)]);
    if (key === renderedKey) return;
    renderedKey = key;
    runRender();
  });
}

/** Evaluate every `select` again. Call this after changing a value outside the state that one of them reads. */
export function notifyWatchers() {
  if (!pendingChanges) for (const watcher of watchers) watcher();
}

/** Read the state from the URL, now and after each history traversal. */
export function startRouting() {
  const loadEntry = () => {
    state = decodeState(location.hash, state);
    lastEditGroup = undefined;
    savedScrollPosition = history.state?.scrollY ?? 0;
  };
  loadEntry();
  const changes = pendingChanges ?? {};
  pendingChanges = null;
  navigate(changes);

  history.scrollRestoration = "manual";
  addEventListener("scrollend", () => history.replaceState({ ...history.state, scrollY }, ""));
  addEventListener("popstate", () => {
    loadEntry();
    scrollTo(0, savedScrollPosition);
    notifyWatchers();
  });
}

/** Return to the scroll position of a restored history entry. Call this once its content is on the page. */
export function restoreScrollPosition() {
  if (savedScrollPosition) scrollTo(0, savedScrollPosition);
  savedScrollPosition = 0;
}
