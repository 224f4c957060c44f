// Everything that the page says. It is only ever set as text, so no scene or error can become markup.
/** @import { Adapter, State } from "./myriad.js" */
import { elements } from "./elements.js";

const counts = new Intl.NumberFormat("en");

/** @param {number} bytes */
function inBinaryUnits(bytes) {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  return `${Number((bytes / 1024 ** power).toPrecision(4))} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/**
 * @param {HTMLTableElement} table
 * @param {[name: string, value: string][]} rows
 */
function fill(table, rows) {
  const lines = rows.map(([name, value]) => {
    const line = document.createElement("tr");
    line.appendChild(document.createElement("th")).textContent = name;
    line.insertCell().textContent = value;
    return line;
  });
  table.tBodies[0]?.replaceChildren(...lines);
  table.hidden = rows.length === 0;
}

/** @param {"Starting" | "Running" | "Paused" | "Ended" | "Stopped"} status */
export function showStatus(status) {
  elements.status.textContent = status;
  elements.pause.textContent = status === "Paused" ? "Play" : "Pause";
  elements.pause.disabled = status !== "Running" && status !== "Paused";
  if (status === "Stopped") return;
  elements.problem.hidden = true;
  if (status !== "Starting") return;
  fill(elements.state, []);
  fill(elements.probes, []);
}

/** @param {unknown} problem */
export function showProblem(problem) {
  elements.problem.textContent = problem instanceof Error ? problem.message : String(problem);
  elements.problem.hidden = false;
  showStatus("Stopped");
}

/** @param {Adapter} adapter */
export function showAdapter(adapter) {
  fill(elements.adapter, [
    ["Name", adapter.isCpu ? `${adapter.name} (on the CPU, and slow)` : adapter.name],
    ["Storage binding", inBinaryUnits(adapter.bindingBytes)],
    ["Buffer", inBinaryUnits(adapter.bufferBytes)],
    ["Storage buffers per stage", counts.format(adapter.storageBuffers)],
    ["Workgroup memory", inBinaryUnits(adapter.workgroupBytes)],
    ["Workgroup invocations", counts.format(adapter.workgroupInvocations)],
  ]);
}

/** @param {State} state */
export function showState(state) {
  fill(elements.state, [
    ["Time", `${state.time.toFixed(3)} s`],
    ["Steps", counts.format(state.steps)],
    ["Particles", counts.format(state.particles)],
    ["Chunks", counts.format(state.chunks)],
    ["GPU memory", inBinaryUnits(state.gpuBytes)],
    ["Paged", inBinaryUnits(state.pagedBytes)],
  ]);
  fill(
    elements.probes,
    state.probes.map(({ name, values }) => [name, values.map((value) => value.toPrecision(5)).join(", ")]),
  );
}
