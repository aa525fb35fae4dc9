/** Numbers as people read them: a true minus sign, and never "−0". */

const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * A value short enough for a wedge: "3.46", "−10.0", "250", "12K", ".004" or "3e−7".
 * Only a true zero reads "0.00".
 * @param {number} value
 */
export function fixed(value) {
  if (Number.isNaN(value)) return "";
  return (value < 0 ? "−" : "") + shortSize(Math.abs(value));
}

/** @param {number} size */
function shortSize(size) {
  if (size === Number.POSITIVE_INFINITY) return "∞";
  if (size >= 1e14) return power(size);
  if (size >= 999.5) return COMPACT.format(size);
  if (size >= 99.95) return size.toFixed(0);
  if (size >= 9.995) return size.toFixed(1);
  if (size >= 0.0095 || size === 0) return size.toFixed(2);
  return size >= 0.00095 ? size.toFixed(3).slice(1) : power(size);
}

/** @param {number} size */
function power(size) {
  return size.toExponential(0).replace("+", "").replace("-", "−");
}

/**
 * Up to `digits` significant digits, without trailing zeros: "6.561", "−10".
 * @param {number} value
 */
export function number(value, digits = 6) {
  return String(Number(value.toPrecision(digits)))
    .replace("Infinity", "∞")
    .replaceAll("-", "−");
}

/**
 * Like `number`, with a plus sign on gains: "+10", "0", "−1".
 * @param {number} value
 */
export function signed(value, digits = 6) {
  return (value > 0 ? "+" : "") + number(value, digits);
}

/**
 * A whole number with its thousands marked: "1,459".
 * @param {number} value
 */
export function count(value) {
  return GROUPED.format(value);
}

/**
 * A whole number short enough for a wedge: "459", "12K".
 * @param {number} value
 */
export function shortCount(value) {
  return value < 1000 ? value.toFixed(0) : COMPACT.format(value);
}

/**
 * A share from 0 to 1: "85%", "12.5%".
 * @param {number} share
 */
export function percent(share, digits = 3) {
  return `${number(100 * share, digits)}%`;
}
