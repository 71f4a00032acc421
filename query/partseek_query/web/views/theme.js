/** The light and dark themes. The user's choice overrides the system's and is saved in the browser. */

import { getElement } from "../dom.js";

const { dataset } = document.documentElement;
const darkSystemTheme = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  dataset.theme = localStorage.theme ?? (darkSystemTheme.matches ? "dark" : "light");
  document.dispatchEvent(new Event("themechange"));
}

getElement("theme-toggle").onclick = () => {
  localStorage.theme = dataset.theme === "dark" ? "light" : "dark";
  applyTheme();
};
darkSystemTheme.onchange = applyTheme;
applyTheme();
