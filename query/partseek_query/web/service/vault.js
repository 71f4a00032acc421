/** What the service says about the vault as a whole, kept current as new snapshots are published. */

import { notifyWatchers } from "../state/store.js";
import { setFormats } from "../state/uploads.js";
import { fetchExampleNames, fetchFacets, fetchFormats, fetchSnapshotInfo } from "./api.js";

const REFRESH_INTERVAL_MS = 60_000;

/** @type {{snapshot: Schemas["SnapshotInfo"], facets: Facet[]}} Set before any watcher of the state runs. */
let vault;
/** @type {string[]} */
let exampleNames = [];
let isRefreshing = false;

export const getVault = () => vault;

/** Watchers select this to run again after a new snapshot, or a change of the user's access. */
export const getVaultVersion = () => JSON.stringify(vault.snapshot);

export const getExampleNames = () => exampleNames;

export async function loadVault() {
  [exampleNames] = await Promise.all([fetchExampleNames(), fetchFormats().then(setFormats), fetchVault()]);
  const refreshIfVisible = () => document.hidden || refreshVault();
  setInterval(refreshIfVisible, REFRESH_INTERVAL_MS);
  document.addEventListener("visibilitychange", refreshIfVisible);
}

/** Check for a new snapshot. If the check fails, the next one detects it. */
export async function refreshVault() {
  if (isRefreshing) return;
  isRefreshing = true;
  await fetchVault().catch(() => {});
  isRefreshing = false;
  notifyWatchers();
}

async function fetchVault() {
  const snapshot = await fetchSnapshotInfo();
  if (JSON.stringify(snapshot) === JSON.stringify(vault?.snapshot)) return;
  vault = { snapshot, facets: (await fetchFacets()).fields };
}
