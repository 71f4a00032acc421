/** The meshes of a comparison, at their true size and coloured by their deviation. */

/** sRGB colours, evenly spaced from no deviation to the largest. Their lightness falls steadily. */
export const DEVIATION_COLOURS = [
  [255, 224, 102],
  [245, 124, 32],
  [176, 16, 48],
];

/** @param {number} fraction From 0 to 1. @returns {number[]} sRGB components from 0 to 1. */
function interpolateColour(fraction) {
  const position = Math.min(fraction, 1) * (DEVIATION_COLOURS.length - 1);
  const index = Math.min(Math.floor(position), DEVIATION_COLOURS.length - 2);
  const [lower, upper] = DEVIATION_COLOURS.slice(index);
  return lower.map((component, channel) => (component + (position - index) * (upper[channel] - component)) / 255);
}

/** @param {number[][]} points */
const computeMean = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** @param {number[][]} matrix Only its upper left 3 × 3 block is used. */
function computeDeterminant([[a, b, c], [d, e, f], [g, h, i]]) {
  return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
}

/**
 * Colour the corners of each changed triangle.
 * @param {Schemas["DeviationMesh"]} mesh @param {number} maxDeviationMm
 */
function createHighlights({ vertices, triangles, vertex_deviations_mm, triangle_deviations_mm }, maxDeviationMm) {
  /** @type {NonNullable<ViewerModel["highlights"]>} */
  const highlights = { positions: [], colours: [] };
  for (const [index, corners] of triangles.entries()) {
    const centroidDeviation = triangle_deviations_mm[index];
    if (!centroidDeviation) continue;
    const cornerDeviations = corners.map((corner) => vertex_deviations_mm[corner]);
    // The corners of a hole's wall lie on unchanged faces, so only its centroid shows the deviation.
    const deviations =
      centroidDeviation > Math.max(...cornerDeviations) ? corners.map(() => centroidDeviation) : cornerDeviations;
    highlights.positions.push(...corners.flatMap((corner) => vertices[corner]));
    highlights.colours.push(...deviations.flatMap((deviation) => interpolateColour(deviation / maxDeviationMm)));
  }
  return highlights;
}

/**
 * The service scales or reflects the first mesh onto a scaled copy or a mirror image. Revert that about its centre.
 * @param {number[][]} vertices @param {Comparison["transform"]} transform
 */
function restoreSizeAndHand(vertices, transform) {
  const signedScale = Math.cbrt(computeDeterminant(transform));
  const factors = [signedScale, Math.abs(signedScale), Math.abs(signedScale)];
  const centre = computeMean(vertices);
  return vertices.map((vertex) => vertex.map((value, axis) => centre[axis] + (value - centre[axis]) / factors[axis]));
}

/** @param {Comparison} comparison Requested with its meshes. @returns {ViewerModel[]} */
export function createComparisonModels({ relation, first, second, transform, max_deviation_mm }) {
  return [first, second].map((side) => {
    const mesh = /** @type {Schemas["DeviationMesh"]} */ (side.mesh);
    const vertices = side === first ? restoreSizeAndHand(mesh.vertices, transform) : mesh.vertices;
    const highlights = relation === "different" ? createHighlights(mesh, max_deviation_mm) : undefined;
    return { vertices: vertices.flat(), triangles: mesh.triangles.flat(), highlights };
  });
}
