/** 3D views. three.js is loaded on first use, and only if the browser has WebGL. */

import { createElement, createMutedText } from "../dom.js";

/** @type {boolean | undefined} */
let isWebGlAvailable;

export function hasWebGl() {
  if (isWebGlAvailable === undefined) {
    const context = document.createElement("canvas").getContext("webgl2");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    isWebGlAvailable = Boolean(context);
  }
  return isWebGlAvailable;
}

/** The container of one 3D view. It is a placeholder until `showModels` fills it. */
export function createViewport() {
  const viewport = createElement("div", { className: "viewport" });
  if (!hasWebGl()) viewport.append(createMutedText("The 3D view needs WebGL, which is off in this browser"));
  return viewport;
}

/**
 * Draw models at one scale, with one camera, so that they rotate together.
 * @param {{viewport: HTMLElement, model: ViewerModel}[]} views
 * @param {AbortSignal} signal Aborting it disposes of the views.
 * @returns {Promise<import("./stage.js").Stage | undefined>} Undefined without WebGL.
 */
export async function showModels(views, signal) {
  if (!hasWebGl()) return undefined;
  const { Stage } = await import("./stage.js");
  signal.throwIfAborted();
  return new Stage(views, signal);
}
