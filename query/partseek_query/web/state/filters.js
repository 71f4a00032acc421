/**
 * Converting `PageState.filters`, which holds each control's text as typed, to the service's parameters.
 *
 * A filter on a metadata field is named `OPERATION.FIELD`, where OPERATION is a key of `OPERATORS`.
 */

import { MAX_FILTER_COUNT, MAX_TEXT_LENGTH } from "./limits.js";

export const DEFAULT_TOLERANCE_PERCENTAGE = "10";
export const TOLERANCE_PERCENTAGES = ["1", "5", DEFAULT_TOLERANCE_PERCENTAGE, "25"];
/** The values of the filters that are passed to the service unchanged. */
const CHOICES_BY_FILTER = new Map(
  Object.entries({
    kind: ["model", "drawing"],
    latest: ["true"],
    same_size: ["true"],
    mirror: ["false"],
    mates: ["true"],
  }),
);
const MAX_SIZE_DIMENSIONS = 3;
const MAX_MILLIMETRES = 1e9;
/** @type {Record<string, string>} */
const OPERATORS = { is: "=", contains: "~", min: ">=", max: "<=" };
/** @type {Record<string, number>} */
const MILLIMETRES_PER_UNIT = { mm: 1, cm: 10, m: 1000, in: 25.4, inch: 25.4, '"': 25.4, "″": 25.4, "”": 25.4 };
const DECIMAL = String.raw`(?:\d+[.,]?\d*|[.,]\d+)`;
const NUMBER = new RegExp(String.raw`^\s*[-+]?${DECIMAL}(?:e[-+]?\d+)?\s*$`, "i");
/** In "1,200", the comma is a thousands separator in English and a decimal comma elsewhere. */
const AMBIGUOUS_NUMBER = /(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])/;
const LENGTH = new RegExp(
  String.raw`^(?:[ø⌀∅φ]|dia\.?|d)?\s*(?:(?:(?<whole>\d+)[ -])?(?<numerator>\d+)/(?<denominator>\d+)|(?<decimal>${DECIMAL}))` +
    String.raw`\s*(?<unit>${Object.keys(MILLIMETRES_PER_UNIT).join("|")})?$`,
);

/** @param {string} text With a decimal point or a decimal comma. */
const parseDecimal = (text) => Number(text.replace(",", "."));

/**
 * Parse lengths such as `13mm x 6.5mm`, `Ø13`, `.5` or `1/2 x 2"`. One without a unit takes that of the last.
 * @param {string} text @returns {number[]} Millimetres, or nothing if `text` is invalid.
 */
export function parseLengths(text) {
  const matches = text
    .toLowerCase()
    .split(/[x×*]|\bby\b/)
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => item.match(LENGTH)?.groups ?? {});
  const lengths = matches.map(({ whole = 0, numerator, denominator, decimal, unit = matches.at(-1)?.unit ?? "mm" }) => {
    const value = decimal ? parseDecimal(decimal) : Number(whole) + Number(numerator) / Number(denominator);
    return Number((value * MILLIMETRES_PER_UNIT[unit]).toPrecision(12));
  });
  return lengths.every((length) => length <= MAX_MILLIMETRES) ? lengths : []; // NaN fails the comparison.
}

/**
 * Return the filters of a link that a control can show, so that none is applied unseen.
 * @param {string[][]} entries Names and values. @returns {PageState["filters"]}
 */
export function selectValidFilters(entries) {
  /** @param {string[]} entry */
  const isValid = ([name, value = ""]) => {
    const choices = name === "tolerance" ? TOLERANCE_PERCENTAGES : CHOICES_BY_FILTER.get(name);
    if (choices) return choices.includes(value);
    const isKnown = name === "size" || name === "hole" || parseFieldFilterName(name);
    return isKnown && value.trim() && Math.max(name.length, value.length) <= MAX_TEXT_LENGTH;
  };
  const filters = Object.fromEntries(entries.filter(isValid).slice(0, MAX_FILTER_COUNT));
  if (filters.size) delete filters.same_size;
  return filters;
}

/**
 * @param {string} name @param {PageState["filters"]} filters
 * @returns {{parameters: QueryParameter[], error?: string}} No parameters if there is an `error`, which is a remedy.
 */
export function convertFilter(name, filters) {
  const text = filters[name];
  const { operation, field } = parseFieldFilterName(name) ?? {};
  const isBound = operation === "min" || operation === "max";
  const [ambiguousNumber] = text.match(AMBIGUOUS_NUMBER) ?? [];
  if (ambiguousNumber && (isBound || !operation)) {
    return {
      parameters: [],
      error: `write ${ambiguousNumber.replace(",", "")} or ${ambiguousNumber.replace(",", ".")}`,
    };
  }
  if (name === "size") {
    const lengths = parseLengths(text);
    if (!lengths.length || lengths.length > MAX_SIZE_DIMENSIONS) {
      return { parameters: [], error: 'write one to three lengths, such as 40 × 20, Ø13 or 1/2"' };
    }
    const tolerance = Number(filters.tolerance ?? DEFAULT_TOLERANCE_PERCENTAGE) / 100;
    /** @type {QueryParameter[]} */
    const sizeParameters = lengths.map((length) => ["size", String(length)]);
    return { parameters: [...sizeParameters, ["tolerance", String(tolerance)]] };
  }
  if (name === "hole") {
    const lengths = parseLengths(text);
    if (lengths.length !== 1) return { parameters: [], error: "write one diameter, such as 5.5" };
    return { parameters: [["where", `hole_diameter=${lengths[0]}`]] };
  }
  if (CHOICES_BY_FILTER.has(name)) return { parameters: [[name, text]] };
  if (!operation) return { parameters: [] };
  if (isBound && !NUMBER.test(text)) return { parameters: [], error: "write a number, such as 12.5" };
  return { parameters: [["where", field + OPERATORS[operation] + (isBound ? parseDecimal(text) : text)]] };
}

/** @param {string} name @returns {{operation: string, field: string} | undefined} */
export function parseFieldFilterName(name) {
  const [operation, field] = name.split(/\.(.*)/s, 2);
  return field && Object.hasOwn(OPERATORS, operation) ? { operation, field } : undefined;
}
