/** The sign-in dialog. */

import { getElement } from "../dom.js";
import { hasStatus } from "../service/http.js";
import { signInWithToken } from "../service/session.js";
import { saveLink } from "../state/links.js";

const dialog = /** @type {HTMLDialogElement} */ (getElement("sign-in"));
const singleSignOnLink = getElement("single-sign-on");
const tokenForm = getElement("token-form");
const tokenInput = /** @type {HTMLInputElement} */ (getElement("token"));
const errorText = getElement("sign-in-error");

/**
 * Offer the sign-in methods of `session`. The dialog stays open until signing in reloads the page.
 * @param {Session} session @param {boolean} hasSignOnFailed
 */
export function showSignInDialog(session, hasSignOnFailed) {
  singleSignOnLink.hidden = !session.sso;
  singleSignOnLink.onclick = saveLink;
  tokenForm.hidden = !session.tokens;
  tokenForm.onsubmit = (event) => {
    event.preventDefault();
    signInWithToken(tokenInput.value).catch((error) => {
      errorText.textContent = hasStatus(error, 401)
        ? "This token is not valid. Ask your administrator for one."
        : `Could not sign in: ${error.message}.`;
    });
  };
  if (hasSignOnFailed) {
    errorText.textContent = "Single sign-on failed. Try again, or ask your administrator to check the service’s log.";
  }
  dialog.onclose = () => dialog.showModal();
  dialog.showModal();
}
