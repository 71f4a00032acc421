/** Links to parts, and what happens to the URL when its user signs in or out. */

import { formatPartName } from "../formatting.js";
import { DEFAULT_STATE, encodeState } from "./url_codec.js";

const SAVED_LINK_KEY = "link";
const BODY_ID_LENGTH = 8;
const BODY_REFERENCE = new RegExp(String.raw`^(?<path>.*?\.\w+)#(?<body>.*)#[0-9a-f]{${BODY_ID_LENGTH}}$`, "s");

/**
 * The name by which the service finds this file, or this body of it. Unlike a part ID, it distinguishes files with
 * the same content and outlives an edit: the service reads a body's ID only to choose among bodies of one name.
 * @param {Pick<Variant, "path" | "body" | "part">} part
 */
export const getReference = ({ path, body, part }) =>
  body === null ? path : `${path}#${body}#${part.slice(0, BODY_ID_LENGTH)}`;

/** @param {string} reference @returns {Pick<Variant, "path" | "body">} */
export function parseReference(reference) {
  const { path = reference, body = null } = reference.match(BODY_REFERENCE)?.groups ?? {};
  return { path, body };
}

/** The name of the body or file that `reference` denotes. @param {string} reference */
export const formatReference = (reference) => formatPartName(parseReference(reference));

/** An absolute URL that opens a part's panel. @param {string} reference */
export const createPartLink = (reference) =>
  location.origin + location.pathname + encodeState({ ...DEFAULT_STATE, part: reference });

export function removeLinkFromUrl() {
  history.replaceState(null, "", location.pathname);
}

/** Save the link before navigating to the single sign-on provider, which redirects back without it. */
export function saveLink() {
  sessionStorage.setItem(SAVED_LINK_KEY, location.hash);
}

/** Put the saved link back into the URL, whether or not the sign-on succeeded, and remove the URL's query string. */
export function restoreSavedLink() {
  const link = location.hash || (sessionStorage.getItem(SAVED_LINK_KEY) ?? "");
  sessionStorage.removeItem(SAVED_LINK_KEY);
  history.replaceState(history.state, "", location.pathname + link);
}

/**
 * Record `user` as the owner of each history entry that is visited, and remove the link from an entry that another
 * user owns. A page cannot delete history entries, so Back would otherwise repeat the previous user's searches.
 * @param {string | null} user Null if nobody is signed in.
 */
export function bindHistoryToUser(user) {
  const claimEntry = () => {
    const owner = history.state?.owner ?? user;
    if (owner !== user) removeLinkFromUrl();
    history.replaceState({ ...history.state, owner: user }, "");
  };
  claimEntry();
  addEventListener("popstate", claimEntry);
}
