/** @import { Engine, Launch, Outcome } from "./myriad.js" */
import { showAdapter, showProblem, showState, showStatus } from "./display.js";
import { elements } from "./elements.js";
import { Gestures } from "./gestures.js";
import { Pace } from "./pace.js";

const reportMs = 250;
const mostPixels = 1920 * 1080;

class GpuFailure extends Error {}

/**
 * @template Value
 * @param {Promise<Outcome<Value>>} call
 */
async function answerTo(call) {
  const outcome = await call;
  if ("value" in outcome) return outcome.value;
  throw outcome.isGpuError ? new GpuFailure(outcome.error) : new Error(outcome.error);
}

function wantedSize() {
  const { clientWidth, clientHeight } = elements.picture;
  const scale = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (clientWidth * clientHeight)));
  return {
    width: Math.max(Math.round(clientWidth * scale), 16),
    height: Math.max(Math.round(clientHeight * scale), 16),
  };
}

function wantedStyle() {
  return {
    colour: elements.colour.selectedIndex,
    surface: elements.surface.checked,
    chunks: elements.chunks.checked,
  };
}

/** Makes every call to the engine, so that no two overlap. */
export class Player {
  #engine;
  #gestures = new Gestures(elements.picture, () => elements.gesture.value === "stir");
  /** @type {Launch | null} */
  #next = null;
  #busy = false;
  #paused = false;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  togglePause() {
    this.#paused = !this.#paused;
  }

  /**
   * Takes the place of the scene that is playing.
   * @param {Launch} launch
   */
  async play(launch) {
    this.#next = launch;
    showStatus("Starting");
    if (this.#busy) return;
    this.#busy = true;
    while (this.#next) {
      const current = this.#next;
      this.#next = null;
      try {
        await this.#playUntilReplaced(current);
      } catch (problem) {
        if (!this.#next)
          showProblem(
            problem instanceof GpuFailure ? `${problem.message}\n\nRun opens the GPU anew.` : problem,
          );
        if (problem instanceof GpuFailure) await this.#engine.stop(null);
      }
    }
    this.#busy = false;
  }

  /** @param {Launch} launch */
  async #playUntilReplaced(launch) {
    const engine = this.#engine;
    const { adapter, style, loss } = await answerTo(
      engine.start({ ...launch, ...wantedSize(), canvas: elements.picture }),
    );
    showAdapter(adapter);
    elements.colour.selectedIndex = style.colour;
    elements.surface.checked = style.surface;
    elements.chunks.checked = style.chunks;
    this.#paused = false;

    // A scene that stands still would never notice the loss by itself.
    /** @type {GpuFailure | undefined} */
    let failure;
    void loss.then(({ message }) => {
      failure = new GpuFailure(`the GPU cannot go on: the device was lost: ${message}`);
    });
    const pace = new Pace();
    let progress = { time: 0, steps: 0, ended: false };
    let drawn = "";
    let reported = { at: 0, status: "" };
    while (!this.#next) {
      if (failure) throw failure;
      const paused = this.#paused;
      const start = performance.now();
      if (drawn && !paused && !progress.ended && pace.isDue(start)) {
        const before = progress;
        progress = await answerTo(engine.advance({ steps: pace.steps, stroke: this.#gestures.takeStroke() }));
        pace.advanced(start, progress.steps - before.steps, progress.time - before.time);
      }
      const picture = { ...wantedSize(), style: wantedStyle() };
      const orbit = this.#gestures.takeOrbit();
      const content = JSON.stringify([picture, progress]);
      if (orbit || content !== drawn) {
        const drawStart = performance.now();
        await answerTo(engine.draw({ ...picture, orbit }));
        pace.drew(drawStart);
        drawn = content;
      }
      const status = progress.ended ? "Ended" : paused ? "Paused" : "Running";
      if (status !== reported.status || (status === "Running" && start > reported.at + reportMs)) {
        const state = await answerTo(engine.state(null));
        if (this.#next) return;
        showState(state);
        showStatus(status);
        reported = { at: start, status };
      }
      await new Promise(requestAnimationFrame);
    }
  }
}
