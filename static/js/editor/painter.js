/** Strokes on the board become edits. A teleport takes two places, by two presses or one drag. */

import { painted } from "./edits.js";

/** @import { Board } from "../board/board.js" */
/** @import { Position } from "../board/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Tile } from "./types.js" */

export class Painter {
  #board;
  #draft;
  #palette;
  #stroke = {};
  /** The tile of a teleport that still needs its destination. @type {Position | null} */
  #entrance = null;

  /** @param {Board} board @param {Draft} draft @param {Palette} palette */
  constructor(board, draft, palette) {
    this.#board = board;
    this.#draft = draft;
    this.#palette = palette;
    palette.onChoose = () => this.cancel();
    draft.addEventListener("change", () => this.cancel());
  }

  /** @param {Position} position @param {"start" | "move" | "end"} phase */
  paint(position, phase) {
    const { paint } = this.#palette;
    if (!paint || !this.#draft.fields.grid[position[0]]?.[position[1]]) return;
    if (phase === "start") this.#stroke = {};
    if (typeof paint !== "string" && paint.kind === "teleport") this.#link(position, phase, paint);
    else this.#draft.edit(painted(this.#draft.fields, position, paint), this.#stroke);
  }

  /** Gives up a half-made teleport. */
  cancel() {
    if (!this.#entrance) return;
    this.#entrance = null;
    this.#board.mark([]);
    this.#palette.hint();
  }

  /** @param {Position} position @param {string} phase @param {Tile} teleport */
  #link(position, phase, teleport) {
    const entrance = this.#entrance;
    if (phase === "start" && !entrance) {
      this.#entrance = position;
      this.#board.mark([{ position, role: "old" }]);
      this.#palette.hint("Now choose where it leads. Escape cancels.");
    } else if (phase === "end" && entrance && String(entrance) !== String(position)) {
      this.#draft.edit(painted(this.#draft.fields, entrance, { ...teleport, to: position }));
    }
  }
}
