/** @import { Orbit, Point, Stroke } from "./myriad.js" */

const turnPerPicture = Math.PI; // rad, for a drag across the whole picture
const zoomPerPixel = 0.001;
const pixelsPerLine = 30;

/** Gathers what the pointer does on a canvas until the next frame asks for it. */
export class Gestures {
  /** @type {Orbit | null} */
  #orbit = null;
  /** @type {Stroke | null} */
  #stroke = null;
  /** @type {Point | null} Where the pointer last was, while it is held */
  #held = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => boolean} dragStirs Whether the first button stirs. The others always orbit.
   */
  constructor(canvas, dragStirs) {
    /** @param {PointerEvent} event */
    const pointOf = (event) => ({
      x: Math.min(Math.max(event.offsetX / canvas.clientWidth, 0), 0.999),
      y: Math.min(Math.max(event.offsetY / canvas.clientHeight, 0), 0.999),
    });
    canvas.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.#held = pointOf(event);
      this.#stroke =
        event.button === 0 && dragStirs() ? { from: this.#held, to: this.#held, isNew: true } : null;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.isPrimary) this.#moveTo(pointOf(event));
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.#held = null;
      this.#stroke = null;
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
  }

  /** What has gathered since the last call. */
  takeOrbit() {
    const orbit = this.#orbit;
    this.#orbit = null;
    return orbit;
  }

  /** The stroke under way, which is new only the first time. */
  takeStroke() {
    const stroke = this.#stroke;
    this.#stroke = stroke && { ...stroke, isNew: false };
    return stroke;
  }

  #gatheredOrbit() {
    this.#orbit ??= { right: 0, up: 0, scale: 1 };
    return this.#orbit;
  }

  /** @param {Point} point */
  #moveTo(point) {
    if (!this.#held) return;
    if (this.#stroke) {
      this.#stroke = { ...this.#stroke, to: point };
    } else {
      this.#gatheredOrbit().right -= turnPerPicture * (point.x - this.#held.x);
      this.#gatheredOrbit().up += turnPerPicture * (point.y - this.#held.y);
    }
    this.#held = point;
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine);
    this.#gatheredOrbit().scale *= Math.exp(zoomPerPixel * pixels);
  }
}
