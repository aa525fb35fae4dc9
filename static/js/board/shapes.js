/** Paths on a tile that is 100 units wide, with its centre at the origin. */

export const UNIT = 100;
export const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export const SQUARE = { x: -48, y: -48, width: 96, height: 96, rx: 9 };
export const DIAGONALS = "M-45.4-45.4L45.4 45.4M45.4-45.4L-45.4 45.4";

/** @param {string} path Of "x,y" points, drawn pointing up. @param {number} action */
function turned(path, action) {
  const [row, col] = STEPS[action];
  return path.replace(
    /(-?[\d.]+),(-?[\d.]+)/g,
    (_, x, y) => `${-row * x - col * y} ${col * x - row * y}`,
  );
}

/** For each bit mask of actions, one path with a shape for every action in it. @param {string} up */
function byMask(up) {
  return Array.from({ length: 16 }, (_, mask) =>
    STEPS.map((_, action) => (mask & (1 << action) ? turned(up, action) : "")).join(""),
  );
}

export const WEDGES = byMask("M0,0L-45.4,-45.4A9 9 0 0 1 -39,-48L39,-48A9 9 0 0 1 45.4,-45.4Z");

const LONE_ARROWS = byMask("M0,-9L7,-0.5L2.2,-0.5L2.2,8L-2.2,8L-2.2,-0.5L-7,-0.5Z");
const TIED_ARROWS = byMask("M0,-10L4,-4.6L1.1,-4.6L1.1,1.1L-1.1,1.1L-1.1,-4.6L-4,-4.6Z");
/** Two neighbouring arrows share a corner, which leaves them room to be longer. */
const PAIR =
  "M-3.5,-10L1.7,-3.5L-2,-3.5L-2,2L3.5,2L3.5,-1.7L10,3.5L3.5,8.7L3.5,5L-5,5L-5,-3.5L-8.7,-3.5Z";
export const ARROWS = TIED_ARROWS.map((tied, mask) => {
  const first = [0b0011, 0b0110, 0b1100, 0b1001].indexOf(mask);
  if (first >= 0) return turned(PAIR, first);
  return mask & (mask - 1) ? tied : LONE_ARROWS[mask];
});

/**
 * The action whose wedge holds a point, or null near the centre.
 * @param {number} down From the tile's centre, in tiles. @param {number} across
 */
export function wedgeAt(down, across) {
  if (Math.hypot(down, across) < 0.14) return null;
  if (Math.abs(down) > Math.abs(across)) return down < 0 ? 0 : 2;
  return across > 0 ? 1 : 3;
}

/**
 * The font size, at most `size`, at which a number is no wider than `room`.
 * @param {string} text @param {number} room @param {number} size
 */
export function fittingSize(text, room, size) {
  const narrow = text.split(/[. ]/).length - 1;
  const wide = /[KMB]/.test(text) ? 1 : 0;
  const ems = 0.62 * text.length - 0.37 * narrow + 0.25 * wide;
  return Math.min(size, Math.floor((2 * room) / ems) / 2);
}
