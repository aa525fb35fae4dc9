/** Zooming, panning and following the bear, on boards too big to number all at once. */

import { el } from "../dom.js";
import { Camera } from "./camera.js";
import { reducedMotion } from "./effects.js";
import { artUrl } from "./terrain.js";

/** @import { Scene } from "./scene.js" */
/** @import { Position } from "./types.js" */

const BAR_HEIGHT = 34;
const LARGEST_CELL = 128;
/** In milliseconds. The view rests between glides, however fast the bear jumps about. */
const GLIDE = 200;
const REST = 450;

export class Zoom {
  camera = new Camera();
  useful = false;
  #redraw;
  #following = true;
  /** @type {Position | null} */
  #bear = null;
  #glideStart = Number.NEGATIVE_INFINITY;
  #glideFrame = 0;
  #timer = 0;
  #hint = el("span", { class: "hint" });
  #out = button("Zoom out", "−", () => this.step(0.5));
  #in = button("Zoom in", "+", () => this.step(2));
  #whole = button("Show the whole world", "Fit", () => this.step(0));
  #follow = button("Follow the bear", el("img", { src: artUrl("bear"), alt: "" }), () => {
    this.#following = !this.#following;
    this.follow(this.#bear);
    this.#redraw();
  });
  node = el(
    "div",
    { class: "board-zoom", hidden: true },
    this.#hint,
    this.#follow,
    this.#whole,
    this.#out,
    this.#in,
  );

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Suits the camera to a scene and the room for it. @param {Scene} scene @param {{width: number, height: number}} room */
  fit(scene, room) {
    const { camera } = this;
    const { rows, cols } = scene.picture;
    if (camera.rows !== rows || camera.cols !== cols)
      Object.assign(camera, { rows, cols, zoom: 1 });
    const tile = Math.min(room.width / cols, room.height / rows);
    this.useful = !scene.isDetailed({ tile, ...room });
    camera.width = room.width;
    camera.height = Math.max(1, room.height - (this.useful ? BAR_HEIGHT : 0));
    const whole = camera.tile / camera.zoom;
    const largest = Math.max(LARGEST_CELL, room.width / 10) / scene.cellSide;
    camera.mostZoom = this.useful ? Math.max(1, largest / whole) : 1;
    camera.zoom = Math.min(camera.zoom, camera.mostZoom);
    camera.lookAt(camera.centre);
    this.#showState(scene);
  }

  /** Zooms as the buttons do: towards the bear while following it. @param {number} factor */
  step(factor) {
    this.camera.zoomBy(factor);
    if (this.#following && this.#bear) this.camera.lookAt(this.#bear);
    this.#redraw();
  }

  /** Zooms and pans by hand, which stops following. @param {(camera: Camera) => void} change */
  steer(change) {
    cancelAnimationFrame(this.#glideFrame);
    change(this.camera);
    this.#following = this.camera.zoom === 1;
    this.#redraw();
  }

  /** @param {Position | null} point Where the bear is. */
  follow(point) {
    this.#bear = point;
    if (!point || !this.#following || this.camera.zoom === 1 || this.#timer) return;
    const wait = this.#glideStart + REST - performance.now();
    if (wait > 0) {
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        this.follow(this.#bear);
      }, wait);
    } else if (!this.camera.showsWell(point)) this.#glide(point);
  }

  /** @param {Position} point */
  #glide(point) {
    const from = this.camera.centre;
    const pixels = Math.hypot(point[0] - from[0], point[1] - from[1]) * this.camera.tile;
    const jumps = reducedMotion.matches || pixels > this.camera.width;
    this.#glideStart = performance.now();
    const advance = () => {
      const share = jumps ? 1 : Math.min(1, (performance.now() - this.#glideStart) / GLIDE);
      const eased = share * (2 - share);
      this.camera.lookAt(from.map((part, axis) => part + eased * (point[axis] - part)));
      this.#redraw();
      if (share < 1) this.#glideFrame = requestAnimationFrame(advance);
    };
    this.#glideFrame = requestAnimationFrame(advance);
  }

  /** @param {Scene} scene */
  #showState(scene) {
    const { zoom, mostZoom } = this.camera;
    const coarse = scene.mode === "bare" ? "" : "Zoom in for the numbers";
    const hint = scene.isDetailed(this.camera) ? "" : coarse;
    change(this.node, { hidden: !this.useful });
    change(this.#hint, { textContent: hint });
    change(this.#in, { disabled: zoom >= mostZoom });
    change(this.#out, { disabled: zoom === 1 });
    change(this.#whole, { hidden: zoom === 1 });
    change(this.#follow, { hidden: zoom === 1 || !this.#bear, ariaPressed: `${this.#following}` });
  }
}

/** The board is one tab stop, and has keys for these. @param {string} name @param {Node | string} face @param {() => void} onclick */
function button(name, face, onclick) {
  const named = face === "Fit" ? {} : { "aria-label": name };
  return el("button", { type: "button", tabindex: -1, title: name, ...named, onclick }, face);
}

/** @template {Element} Changed @param {Changed} element @param {Partial<Changed>} properties */
function change(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  }
}
