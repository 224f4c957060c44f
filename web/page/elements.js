// The parts of index.html that the scripts use.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

export const elements = {
  picture: find("picture", HTMLCanvasElement),
  problem: find("problem", HTMLPreElement),
  pause: find("pause", HTMLButtonElement),
  status: find("status", HTMLOutputElement),
  gesture: find("gesture", HTMLSelectElement),
  colour: find("colour", HTMLSelectElement),
  surface: find("surface", HTMLInputElement),
  chunks: find("chunks", HTMLInputElement),
  scene: find("scene", HTMLFormElement),
  example: find("example", HTMLSelectElement),
  text: find("text", HTMLTextAreaElement),
  overrides: find("overrides", HTMLTextAreaElement),
  defaultLimits: find("default-limits", HTMLInputElement),
  maxBinding: find("max-binding", HTMLInputElement),
  maxMemory: find("max-memory", HTMLInputElement),
  run: find("run", HTMLButtonElement),
  state: find("state", HTMLTableElement),
  probes: find("probes", HTMLTableElement),
  adapter: find("adapter", HTMLTableElement),
};
