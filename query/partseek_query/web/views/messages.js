/** Errors, and the state of the connection. Both stay in view at any scroll position. */

import { createElement, createIcon, createIconButton, createTextButton, getElement } from "../dom.js";
import { formatSentence } from "../formatting.js";
import { connectionEvents, getDelayMessage, hasStatus, isTransient } from "../service/http.js";
import { watchState } from "../state/store.js";

const MISSING_PART_MESSAGE = "the part has been moved or deleted, or you do not have access to it";

const errorBanner = getElement("error-banner");
const connectionBanner = getElement("connection-banner");

/** @param {Error} error @param {() => void} [retry] */
const createErrorContent = (error, retry) => [
  createIcon("warning"),
  createElement("span", {}, formatSentence(hasStatus(error, 404) ? MISSING_PART_MESSAGE : error.message)),
  ...(retry ? [createTextButton("Try again", retry)] : []),
];

/**
 * An error that takes the place of the content that failed to load.
 * @param {Error} error @param {() => void} [retry] Is offered if `error` is transient.
 */
export const createErrorMessage = (error, retry) =>
  createElement(
    "div",
    { className: "banner error", role: "alert" },
    ...createErrorContent(error, isTransient(error) ? retry : undefined),
  );

/** Report an action that failed, until the next change of state. @param {Error} error @param {() => void} [retry] */
export function showError(error, retry) {
  errorBanner.replaceChildren(...createErrorContent(error, retry), createIconButton("close", "Dismiss", hideError));
  errorBanner.hidden = false;
}

function hideError() {
  errorBanner.hidden = true;
}

watchState((state) => state, hideError);

connectionEvents.addEventListener("change", () => {
  if (!connectionBanner.isConnected) return;
  const message = getDelayMessage();
  // A popover is above the dialogs that were opened before it.
  connectionBanner.hidePopover();
  if (message) {
    connectionBanner.replaceChildren(createIcon("warning"), formatSentence(message));
    connectionBanner.showPopover();
    return;
  }
  for (const image of document.images) {
    const isBroken = image.complete && !image.naturalWidth;
    if (isBroken) image.setAttribute("src", image.src);
  }
});
