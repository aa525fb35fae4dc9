/** The board's numbers, kept up to date from replies that hold only the tiles that changed. */

/** @import { WorldPicture } from "../board/types.js" */
/** @import { BoardChanges, Packed } from "./types.js" */

/** @type {Record<string, Float64ArrayConstructor | Float32ArrayConstructor | Int32ArrayConstructor | Uint8ArrayConstructor>} */
const ARRAYS = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint8: Uint8Array,
};

/** @param {Packed} packed */
export function unpack({ type, data }) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new ARRAYS[type](bytes.buffer);
}

export class Layers {
  token = "";
  /** @type {WorldPicture} */
  world;
  /** @type {Record<string, ReturnType<typeof unpack>>} q, best, visits; with features, table_q and table_best */
  arrays = {};
  /** @type {{size: number, values: ArrayLike<number>} | null} */
  field = null;
  /** For each state, a bit for each Q-value that the latest reply changed. */
  changed = new Uint8Array();

  /** @param {BoardChanges} whole */
  constructor(whole) {
    this.world = /** @type {WorldPicture} */ (whole.world);
    this.take(whole);
  }

  /** @param {BoardChanges} changes */
  take({ token, world, layers, states, field }) {
    const arrays = Object.fromEntries(
      Object.entries(layers).map(([name, each]) => [name, unpack(each)]),
    );
    this.token = token;
    this.world = world ?? this.world;
    if (!states) this.arrays = arrays;
    this.changed = new Uint8Array(this.arrays.best.length);
    if (states) this.#patch(unpack(states), arrays);
    const values = field && unpack(field);
    this.field = values ? { size: Math.sqrt(values.length), values } : null;
  }

  /** @param {ArrayLike<number>} states @param {Layers["arrays"]} arrays */
  #patch(states, arrays) {
    for (const [name, values] of Object.entries(arrays)) {
      const kept = this.arrays[name];
      const width = kept.length / this.changed.length;
      const watched = name === "q";
      for (let k = 0; k < states.length; k++) {
        for (let part = 0; part < width; part++) {
          const at = states[k] * width + part;
          if (watched && kept[at] !== values[k * width + part])
            this.changed[states[k]] |= 1 << part;
          kept[at] = values[k * width + part];
        }
      }
    }
  }
}
