const leastSliceMs = 25;

/** Keeps a run from outpacing the clock, and cuts its steps into slices between which the page can answer. */
export class Pace {
  steps = 1;
  #drawMs = 0;
  #dueAt = 0;

  /** @param {number} now ms */
  isDue(now) {
    return now >= this.#dueAt;
  }

  /**
   * @param {number} start ms
   * @param {number} steps That were taken since
   * @param {number} seconds Of simulated time that they covered
   */
  advanced(start, steps, seconds) {
    // Where drawing is slow, stepping gets as much of the time.
    const fitting = (steps * Math.max(leastSliceMs, this.#drawMs)) / Math.max(performance.now() - start, 1);
    this.steps = Math.max(1, Math.floor(Math.min(fitting, 4 * this.steps, 1e6)));
    // A run that has fallen behind makes up for half a slice at most.
    this.#dueAt = Math.max(this.#dueAt, start - leastSliceMs / 2) + 1000 * seconds;
  }

  /** @param {number} start ms */
  drew(start) {
    this.#drawMs = performance.now() - start;
  }
}
