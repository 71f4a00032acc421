/** Replacing a freehand stroke with the line, circle or ellipse that it approximates. */

import { computeDistance, createEllipse, subdivideStroke } from "./geometry.js";

// Limits for a line, as fractions of the distance between the stroke's end points.
const MAX_LINE_DEVIATION = 0.06;
const MAX_DISTANCE_FROM_START = 1.1;
/** A line within about this angle of an axis is aligned with it. */
const AXIS_SNAP_RADIANS = 0.1;

const MAX_RADIAL_ERROR = 0.04;
// The radius of a regular polygon with n sides oscillates n times a turn, with a relative amplitude of 2 / (n² - 1).
// An unsteady hand mostly causes slower oscillations.
const POLYGON_SIDE_COUNTS = [6, 7, 8, 9, 10, 11, 12];
const MAX_POLYGON_AMPLITUDE = 0.012;
const MIN_MINOR_RADIUS = 0.005;
/** The largest gap between the stroke's end points, as a fraction of the major radius. */
const MAX_CLOSING_GAP = 0.7;
/** An ellipse becomes a circle if the ratio of its radii exceeds this. */
const MIN_CIRCLE_RADIUS_RATIO = 0.85;
const SAMPLES_PER_RADIUS = 20;

/** @typedef {{centre: Point, majorRadius: number, minorRadius: number, angle: number}} Ellipse */

/** Return the line or ellipse that fits `stroke`, or `stroke` itself if neither does. @param {Stroke} stroke */
export const tidyStroke = (stroke) => snapToLine(stroke) ?? snapToEllipse(stroke) ?? stroke;

/** @param {Stroke} stroke @returns {Stroke | undefined} */
function snapToLine(stroke) {
  const start = stroke[0];
  const end = stroke[stroke.length - 1];
  const deltaX = end[0] - start[0];
  const deltaY = end[1] - start[1];
  const length = computeDistance(start, end);
  /** @param {Point} point */
  const isOutlier = (point) => {
    // The cross product is the distance from the line multiplied by `length`.
    const crossProduct = (point[0] - start[0]) * deltaY - (point[1] - start[1]) * deltaX;
    return (
      Math.abs(crossProduct) > MAX_LINE_DEVIATION * length ** 2 ||
      computeDistance(point, start) > MAX_DISTANCE_FROM_START * length
    );
  };
  if (stroke.some(isOutlier)) return undefined;

  const isVertical = Math.abs(deltaX) < AXIS_SNAP_RADIANS * length;
  const isHorizontal = Math.abs(deltaY) < AXIS_SNAP_RADIANS * length;
  return [start, [isVertical ? start[0] : end[0], isHorizontal ? start[1] : end[1]]];
}

/** @param {Stroke} stroke @returns {Stroke | undefined} */
function snapToEllipse(stroke) {
  const ellipse = fitEllipse(stroke);
  const { centre, majorRadius, minorRadius, angle } = ellipse;
  const isClosed = computeDistance(stroke[0], stroke[stroke.length - 1]) < MAX_CLOSING_GAP * majorRadius;
  // A degenerate stroke gives NaN radii, which fail every comparison.
  if (!(isClosed && minorRadius > MIN_MINOR_RADIUS && isCloseToEllipse(stroke, ellipse))) return undefined;

  const isCircle = minorRadius > MIN_CIRCLE_RADIUS_RATIO * majorRadius;
  const meanRadius = (majorRadius + minorRadius) / 2;
  return createEllipse(centre, isCircle ? [meanRadius, meanRadius] : [majorRadius, minorRadius], angle);
}

/**
 * Return the ellipse with the same centroid and second moments as the polygon that `stroke` encloses.
 * @param {Stroke} stroke @returns {Ellipse}
 */
function fitEllipse(stroke) {
  // The integrals of 1, x, y, x², y² and xy over the polygon, by Green's theorem.
  const integrals = { area: 0, x: 0, y: 0, xx: 0, yy: 0, xy: 0 };
  for (const [index, [x0, y0]] of stroke.entries()) {
    const [x1, y1] = stroke[(index + 1) % stroke.length];
    const crossProduct = x0 * y1 - x1 * y0;
    integrals.area += crossProduct / 2;
    integrals.x += (crossProduct * (x0 + x1)) / 6;
    integrals.y += (crossProduct * (y0 + y1)) / 6;
    integrals.xx += (crossProduct * (x0 * x0 + x0 * x1 + x1 * x1)) / 12;
    integrals.yy += (crossProduct * (y0 * y0 + y0 * y1 + y1 * y1)) / 12;
    integrals.xy += (crossProduct * (2 * x0 * y0 + x0 * y1 + x1 * y0 + 2 * x1 * y1)) / 24;
  }
  const centreX = integrals.x / integrals.area;
  const centreY = integrals.y / integrals.area;
  const varianceX = integrals.xx / integrals.area - centreX ** 2;
  const varianceY = integrals.yy / integrals.area - centreY ** 2;
  const covariance = integrals.xy / integrals.area - centreX * centreY;

  // Each radius is twice the square root of an eigenvalue of the covariance matrix.
  const meanEigenvalue = (varianceX + varianceY) / 2;
  const eigenvalueOffset = Math.hypot((varianceX - varianceY) / 2, covariance);
  return {
    centre: [centreX, centreY],
    majorRadius: 2 * Math.sqrt(meanEigenvalue + eigenvalueOffset),
    minorRadius: 2 * Math.sqrt(meanEigenvalue - eigenvalueOffset),
    angle: Math.atan2(2 * covariance, varianceX - varianceY) / 2,
  };
}

/**
 * Whether `stroke` deviates little from `ellipse`, and not in the regular pattern of a polygon.
 * @param {Stroke} stroke @param {Ellipse} ellipse
 */
function isCloseToEllipse(stroke, { centre, majorRadius, minorRadius, angle }) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  // Map the ellipse to the unit circle.
  /** @type {Stroke} */
  const normalised = stroke.map((point) => {
    const x = point[0] - centre[0];
    const y = point[1] - centre[1];
    return [(x * cos + y * sin) / majorRadius, (y * cos - x * sin) / minorRadius];
  });
  const points = subdivideStroke(normalised, 1 / SAMPLES_PER_RADIUS);
  const samples = points.slice(1).map((point, index) => ({
    weight: computeDistance(points[index], point),
    error: Math.hypot(...point) - 1,
    phase: Math.atan2(point[1], point[0]),
  }));
  const totalWeight = samples.reduce((sum, { weight }) => sum + weight, 0);
  /** @param {(sample: {error: number, phase: number}) => number} getValue */
  const computeMean = (getValue) =>
    samples.reduce((sum, sample) => sum + sample.weight * getValue(sample), 0) / totalWeight;
  /** @param {number} frequency */
  const computeAmplitude = (frequency) =>
    2 *
    Math.hypot(
      ...[Math.cos, Math.sin].map((wave) => computeMean(({ error, phase }) => error * wave(frequency * phase))),
    );

  const rmsError = Math.sqrt(computeMean(({ error }) => error ** 2));
  return rmsError < MAX_RADIAL_ERROR && Math.max(...POLYGON_SIDE_COUNTS.map(computeAmplitude)) < MAX_POLYGON_AMPLITUDE;
}
