/** Saving and downloading the world, and the list of what this browser keeps. */

import { request } from "../api.js";
import { el, find } from "../dom.js";
import { downloadText } from "../files.js";
import { deleteWorld, keepUnapplied, savedWorlds, saveWorld, unappliedEdits } from "./saved.js";

/** @import { Draft } from "./draft.js" */
/** @import { SavedWorld, Unapplied } from "./saved.js" */
/** @import { Status } from "./status.js" */

export class Shelf {
  #draft;
  #status;
  #list;
  /** The names under which this draft was saved or opened, and which it may save over. */
  #own = new Set();

  /** @param {HTMLElement} root @param {Draft} draft @param {Status} status */
  constructor(root, draft, status) {
    this.#draft = draft;
    this.#status = status;
    this.#list = find(".shelf", HTMLElement, root);
    const isOriginal = (/** @type {SavedWorld} */ { toml }) => toml === draft.original.world_toml;
    for (const { name } of savedWorlds().filter(isOriginal)) this.#own.add(name);
    status.onPress("save", () => this.#save());
    status.onPress("download", () => this.#download());
  }

  show() {
    const elsewhere = unappliedEdits().filter(
      ({ base }) => base !== this.#draft.original.picture.digest,
    );
    this.#list.replaceChildren(
      ...savedWorlds().map((world) => this.#savedRow(world)),
      ...elsewhere.map((edits) => this.#unappliedRow(edits)),
    );
  }

  async #save() {
    await this.#draft.valid();
    const wanted = this.#draft.fields.name.trim() || "My world";
    const taken = new Set(savedWorlds().map(({ name }) => name));
    let name = wanted;
    for (let n = 2; taken.has(name) && !this.#own.has(name); n++) name = `${wanted} ${n}`;
    if (name !== this.#draft.fields.name) this.#draft.edit({ ...this.#draft.fields, name });
    if (!saveWorld({ name, toml: (await this.#draft.valid()).world_toml })) {
      throw new Error("This browser has no room to keep it. Download the world instead.");
    }
    this.#own.add(name);
    this.#status.tell(`Saved as “${name}” in My worlds.`);
    this.show();
  }

  async #download() {
    const { world_toml, fields } = await this.#draft.valid();
    const stem = (fields.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["world"]).join("-");
    downloadText(`${stem}.toml`, world_toml, "application/toml");
  }

  /** @param {SavedWorld} world */
  #savedRow({ name, toml }) {
    const open = async () => {
      this.#draft.edit((await request("POST", "api/worlds/describe", { world_toml: toml })).fields);
      this.#own.add(name);
    };
    return this.#row(name, "", open, () => deleteWorld(name));
  }

  /** @param {Unapplied} edits */
  #unappliedRow({ base, version }) {
    const open = () => this.#draft.add(version);
    return this.#row(version.fields.name, "unapplied edits", open, () => keepUnapplied(base, null));
  }

  /** @param {string} name @param {string} remark @param {() => unknown} open @param {() => unknown} remove */
  #row(name, remark, open, remove) {
    const onOpen = () => this.#status.attempt(open);
    const onDelete = () => {
      if (confirm(`Delete “${name}” from this browser?`)) remove();
      this.show();
    };
    return el(
      "li",
      {},
      el("span", {}, name, " ", el("span", { class: "hint" }, remark)),
      el("button", { "aria-label": `Open ${name}`, onclick: onOpen }, "Open"),
      el("button", { "aria-label": `Delete ${name}`, class: "quiet", onclick: onDelete }, "Delete"),
    );
  }
}
