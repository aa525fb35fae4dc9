/** Numbers as people type them. */

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/**
 * "−0.04", "0,5" and "2/3" are each one number, and "1, 2 3" is three.
 * @param {string} text
 * @returns {number[] | null} null unless every part is a number
 */
export function readNumbers(text) {
  const plain = text.replace(/[−–]/g, "-").trim();
  // "1,000" could be a thousand, one, or a list.
  if (/^[-+]?[1-9]\d*,\d{3}$/.test(plain)) return null;
  const parts = /^[-+]?\d+,\d+$/.test(plain) ? [plain.replace(",", ".")] : plain.split(/[\s,;]+/);
  const numbers = parts.filter(Boolean).map(readFraction);
  return numbers.every(Number.isFinite) ? numbers : null;
}

/** @param {string} text @returns {number | undefined} undefined unless it is just one number */
export function readNumber(text) {
  const numbers = readNumbers(text);
  return numbers?.length === 1 ? numbers[0] : undefined;
}

/** @param {string} text */
function readFraction(text) {
  const [top, bottom = "1", ...more] = text.split("/");
  const valid = NUMBER.test(top) && NUMBER.test(bottom) && !more.length;
  return valid ? Number(top) / Number(bottom) : Number.NaN;
}
