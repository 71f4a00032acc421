/**
 * The signed-in user.
 *
 * A document belongs to one user for its whole lifetime. When that user's session ends or another begins, the
 * document is emptied and loaded again, so no module has to reset its own state.
 */

import { bindHistoryToUser, removeLinkFromUrl } from "../state/links.js";
import { bindUploadsToUser, deleteUploads } from "../state/uploads.js";
import { retryDuringOutage, sendRequest } from "./http.js";

const SESSION_PATH = "auth/session";
const SESSION_CHECK_INTERVAL_MS = 60_000;

/** Each tab posts its user's name on loading, and null on signing out. */
const userChannel = new BroadcastChannel("user");
/** This document's user, or null if nobody is signed in. @type {string | null} */
let documentUser = null;
/** Resolved only while `documentUser` is signed in. @type {PromiseWithResolvers<void>} */
let activeSession = Promise.withResolvers();

/** @returns {Promise<Session>} */
const fetchSession = () => sendRequest(SESSION_PATH, "json");

/** Fetch the session, bind this document to its user, and start watching for a change of user. */
export async function openSession() {
  const session = await retryDuringOutage(fetchSession);
  documentUser = session.caller;
  bindHistoryToUser(documentUser);
  bindUploadsToUser(documentUser);
  watchSession();
  userChannel.postMessage(documentUser);
  if (documentUser !== null) activeSession.resolve();
  return session;
}

/** Resolve once a user is signed in. Never resolves after `discardDocument`. */
export const waitForActiveSession = () => activeSession.promise;

/** Sign in and reload. Throws `ApiError` with status 401 if `token` is unknown. @param {string} token */
export async function signInWithToken(token) {
  const headers = { "content-type": "application/json" };
  await sendRequest(SESSION_PATH, "text", { method: "POST", headers, body: JSON.stringify({ token }) });
  discardDocument();
}

/** End the session in every tab. */
export async function signOut() {
  await sendRequest(SESSION_PATH, "text", { method: "DELETE" });
  userChannel.postMessage(null);
  await deleteUploads();
  discardDocument();
}

/** Empty the document at once, withhold the responses still in flight, and reload to release its memory. */
export function discardDocument() {
  activeSession = Promise.withResolvers();
  document.body.replaceChildren();
  document.title = "partseek";
  // A link that was opened while signed out is kept for the user who signs in.
  if (documentUser !== null) removeLinkFromUrl();
  location.reload();
}

function watchSession() {
  userChannel.onmessage = (event) => {
    if (event.data !== documentUser) discardDocument();
  };

  // Expiry and revocation send no message. If a check fails, the next check or request detects them.
  const checkIfVisible = () => document.hidden || verifyUser().catch(() => {});
  setInterval(checkIfVisible, SESSION_CHECK_INTERVAL_MS);
  document.addEventListener("visibilitychange", checkIfVisible);

  // A document in the back-forward cache receives no messages, so it stays hidden until its user is verified.
  addEventListener("pagehide", () => {
    document.body.hidden = true;
  });
  addEventListener("pageshow", async (event) => {
    if (!event.persisted) return;
    await verifyUser().catch(discardDocument);
    document.body.hidden = false;
  });
}

/** Discard the document if the service reports a user other than `documentUser`. */
async function verifyUser() {
  const { caller } = await fetchSession();
  if (caller !== documentUser) discardDocument();
}
