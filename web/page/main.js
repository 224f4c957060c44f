/** @import { Launch } from "./myriad.js" */
import { showProblem } from "./display.js";
import { elements } from "./elements.js";
import { examples, textOf } from "./examples.js";
import { Player } from "./player.js";

async function requireSupport() {
  if (!isSecureContext) throw new Error("A browser offers WebGPU only to pages on https or on localhost.");
  if (!("gpu" in navigator))
    throw new Error("This browser has no WebGPU, on which Myriad runs. Try a recent Chrome or Edge.");
  if (!("Suspending" in WebAssembly)) {
    throw new Error(
      "This browser lacks WebAssembly's JavaScript Promise Integration, with which Myriad waits for the GPU. " +
        "Chrome and Edge have it from version 137.",
    );
  }
  if (!(await navigator.gpu.requestAdapter())) {
    throw new Error(
      "This browser has WebGPU but offers no adapter: its use of the GPU is turned off, or it does not trust " +
        "the driver. In Chrome, chrome://gpu says which.",
    );
  }
}

/** @param {HTMLInputElement} mebibytes */
function bytesIn(mebibytes) {
  return mebibytes.value === "" ? null : Math.round(mebibytes.valueAsNumber * 2 ** 20);
}

/** @returns {Launch} */
function readForm() {
  return {
    name: elements.example.value || "scene.toml",
    text: elements.text.value,
    overrides: elements.overrides.value
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => line !== ""),
    defaultLimits: elements.defaultLimits.checked,
    maxBindingBytes: bytesIn(elements.maxBinding),
    maxMemoryBytes: bytesIn(elements.maxMemory),
  };
}

async function runChosenExample() {
  const example = examples[elements.example.selectedIndex];
  if (!example) throw new Error("There is no such example. Pick one, or write a scene and press Run.");
  const text = await textOf(example);
  if (example.file !== elements.example.value) return; // Another was chosen meanwhile.
  elements.text.value = text;
  elements.overrides.value = example.overrides.join("\n");
  elements.scene.requestSubmit();
}

async function main() {
  elements.example.append(...examples.map(({ title, file }) => new Option(title, file)));
  await requireSupport();
  const { default: load } = await import("./myriad.js");
  const player = new Player(await load());
  elements.scene.addEventListener("submit", (event) => {
    event.preventDefault();
    player.play(readForm()).catch(showProblem);
  });
  elements.example.addEventListener("change", () => runChosenExample().catch(showProblem));
  elements.colour.addEventListener("change", () => {
    elements.surface.checked = false; // It would hide the colours.
  });
  elements.pause.addEventListener("click", () => player.togglePause());
  elements.run.disabled = false;
  const wanted = new URLSearchParams(location.search).get("example");
  if (wanted !== null) elements.example.value = wanted;
  await runChosenExample();
}

main().catch(showProblem);
