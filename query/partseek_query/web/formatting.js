/** Formatting parts and numbers for display. */

// Constructing a NumberFormat costs about a hundred times as much as using one. Lengths have no thousands separator,
// because the size filter reads a comma as a decimal point.
const LENGTH_FORMAT = new Intl.NumberFormat("en", { maximumSignificantDigits: 4, useGrouping: false });
const LONG_LENGTH_FORMAT = new Intl.NumberFormat("en", { maximumFractionDigits: 0, useGrouping: false });
const MIN_LONG_LENGTH = 1000;
/** Only these words are capitalised, because a message may begin with a filename or an option name. */
const LEADING_WORD = /^(the|no|a|too|there|this|waiting|give|two) /;

/** The name of a body, or the filename of a part that is a whole file. @param {Pick<Variant, "path" | "body">} part */
export const formatPartName = ({ path, body }) =>
  body?.replace(/^\d{1,3}$/, "Body $&") ?? path.slice(path.lastIndexOf("/") + 1);

/** The path, followed by the name of a body. @param {Pick<Variant, "path" | "body">} part */
export const formatPartPath = ({ path, body }) => (body === null ? path : `${path}: ${body}`);

/** The assembly that contains a body, or the last two directories of a file's path. @param {Variant} part */
export function formatParent({ path, body }) {
  const segments = path.split("/");
  return body === null ? segments.slice(-3, -1).join(" / ") : `in ${segments.at(-1)}`;
}

/** Four significant digits, but every integer digit and at most three decimals. @param {number} value */
export const formatMeasurement = (value) =>
  (value < MIN_LONG_LENGTH ? LENGTH_FORMAT : LONG_LENGTH_FORMAT).format(Math.round(1000 * value) / 1000);

/** @param {number} millimetres */
export const formatLength = (millimetres) => `${formatMeasurement(millimetres)}\u00a0mm`;

/** @param {{size: number[]}} part */
export const formatSize = ({ size }) => `${size.map(formatMeasurement).join(" × ")}\u00a0mm`;

/** The fields by which people order a part. @param {Pick<Part, "metadata">} part */
export function formatMetadataSummary({ metadata: { part_number, revision, material, status } }) {
  return [part_number, revision && `rev. ${revision}`, material, status].filter(Boolean).join(" · ");
}

/** For example, "Part number" for "part_number". @param {string} fieldName */
export const formatFieldName = (fieldName) => fieldName[0].toUpperCase() + fieldName.slice(1).replaceAll("_", " ");

/** @param {number} fraction From 0 to 1. */
export const formatPercentage = (fraction) => (fraction < 0.01 ? "<1%" : `${Math.round(100 * fraction)}%`);

/** @param {number} count @param {string} singular @param {string} [plural] */
export const formatCount = (count, singular, plural = `${singular}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;

/** @param {string} timestamp In ISO 8601 format. */
export const formatDate = (timestamp) => new Date(timestamp).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** Capitalise and punctuate a message of the service or of an `Error`. @param {string} message */
export const formatSentence = (message) =>
  message.replace(LEADING_WORD, (word) => word[0].toUpperCase() + word.slice(1)) + (/[.…]$/.test(message) ? "" : ".");
