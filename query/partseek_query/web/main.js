/**
 * The entry point. Each view watches the state when it is imported, and is first rendered once the user and the
 * vault are known.
 */

import { insertIcons } from "./dom.js";
import { openSession } from "./service/session.js";
import { loadVault } from "./service/vault.js";
import { restoreSavedLink } from "./state/links.js";
import { startRouting } from "./state/store.js";
import { showUser } from "./views/header.js";
import { showError } from "./views/messages.js";
import { showSignInDialog } from "./views/sign_in.js";
import "./sketch/editor.js";
import "./views/comparison.js";
import "./views/part/panel.js";
import "./views/query/file_input.js";
import "./views/query/modes.js";
import "./views/query/preview.js";
import "./views/results/check.js";
import "./views/results/classes.js";
import "./views/results/filter_bar.js";
import "./views/results/grid.js";
import "./views/results/summary.js";
import "./views/standardisation.js";
import "./views/theme.js";

async function loadPage() {
  const hasSignOnFailed = location.search.includes("sign-in=failed");
  restoreSavedLink();
  const session = await openSession();
  if (session.caller === null) return showSignInDialog(session, hasSignOnFailed);
  showUser(session);
  await loadVault();
  startRouting();
}

insertIcons();
loadPage().catch((error) => showError(error, () => location.reload()));
