/** The sketch of each pad, with undo and redo that affect only the visible pads. */

/** @typedef {{editNumber: number, sketch: Sketch}} Revision */

export class EditHistory {
  /** For each pad, its revisions in ascending order, and the index of the current one. */
  #pads;
  #editCount = 0;

  /** @param {number} padCount */
  constructor(padCount) {
    this.#pads = Array.from({ length: padCount }, () => ({
      revisions: /** @type {Revision[]} */ ([{ editNumber: 0, sketch: [] }]),
      index: 0,
    }));
  }

  /** The current sketches of the first `padCount` pads. @param {number} padCount */
  getSketches(padCount) {
    return this.#pads.slice(0, padCount).map(({ revisions, index }) => revisions[index].sketch);
  }

  /** Replace the sketches of the first pads in one edit, which discards their redo history. @param {Sketch[]} sketches */
  commitSketches(sketches) {
    this.#editCount += 1;
    for (const [padIndex, sketch] of sketches.entries()) {
      const pad = this.#pads[padIndex];
      pad.revisions.length = pad.index + 1;
      if (JSON.stringify(sketch) === JSON.stringify(pad.revisions[pad.index].sketch)) continue;
      pad.index = pad.revisions.push({ editNumber: this.#editCount, sketch }) - 1;
    }
  }

  /** @param {number} padCount */
  canUndo(padCount) {
    return this.#pads.slice(0, padCount).some(({ index }) => index > 0);
  }

  /** @param {number} padCount */
  canRedo(padCount) {
    return this.#pads.slice(0, padCount).some(({ revisions, index }) => index + 1 < revisions.length);
  }

  /** Revert the last edit of the first `padCount` pads. @param {number} padCount */
  undoEdit(padCount) {
    const pads = this.#pads.slice(0, padCount).filter(({ index }) => index > 0);
    const editNumber = Math.max(...pads.map(({ revisions, index }) => revisions[index].editNumber));
    for (const pad of pads) if (pad.revisions[pad.index].editNumber === editNumber) pad.index -= 1;
  }

  /** Repeat the earliest undone edit of the first `padCount` pads. @param {number} padCount */
  redoEdit(padCount) {
    const pads = this.#pads.slice(0, padCount).filter(({ revisions, index }) => index + 1 < revisions.length);
    const editNumber = Math.min(...pads.map(({ revisions, index }) => revisions[index + 1].editNumber));
    for (const pad of pads) if (pad.revisions[pad.index + 1].editNumber === editNumber) pad.index += 1;
  }
}
