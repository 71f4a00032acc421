/** Files from the file picker, drag and drop, and the clipboard. */

import { getElement } from "../../dom.js";
import { searchByFiles } from "../../state/actions.js";
import { showError } from "../messages.js";

const filePicker = /** @type {HTMLInputElement} */ (getElement("file-picker"));
const dropOverlay = getElement("drop-overlay");

/** @param {FileList | null | undefined} files */
function acceptFiles(files) {
  if (files?.length) searchByFiles([...files]).catch(showError);
}

getElement("open-file").onclick = () => filePicker.click();
filePicker.onchange = () => {
  acceptFiles(filePicker.files);
  filePicker.value = ""; // Otherwise choosing the same file again fires no event.
};
addEventListener("paste", ({ target, clipboardData }) => {
  // A spreadsheet copies a cell both as text and as an image.
  const isTextPaste = target instanceof Element && target.matches("input, textarea") && clipboardData?.getData("text");
  if (!isTextPaste) acceptFiles(clipboardData?.files);
});
for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropOverlay.hidden = false;
  });
}
dropOverlay.ondragleave = () => {
  dropOverlay.hidden = true;
};
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dropOverlay.hidden = true;
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
  const directory = entries.find((entry) => entry?.isDirectory);
  if (directory) showError(new Error(`${directory.name} is a directory; drop a file from it`));
  else acceptFiles(event.dataTransfer.files);
});
