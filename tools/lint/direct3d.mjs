// Finds the writes that FXC, Direct3D's default compiler, rejects with error X3500: those to a part of a vector or
// a matrix, or of an array in a struct, by an index that is not a constant. Storage buffers are exempt.

const STATEMENT = /(?<=[;{}]\s*)([(*]*[A-Za-z_]\w*\)?(?:\.\w+|\[(?:[^[\];]|\[[^[\];]*\])*\])+)\s*(?:[-+*/%&|^]|<<|>>)?=(?!=)/g;
const INDEX = /\[((?:[^[\]]|\[[^[\]]*\])*)\]/g;

// By the last declaration of each of its names in the code before it.
function isConstant(index, before) {
  const keywordOf = (name) => [...before.matchAll(new RegExp(`\\b(const|let|var) ${name}\\b|\\b${name}:`, "g"))].at(-1)?.[1];
  return (index.match(/\b[A-Za-z_]\w*/g) ?? []).every((name) => keywordOf(name) === "const");
}

// Tint names the type of an expression when it is not the declared one.
async function typeOf(device, code, position, expression) {
  device.pushErrorScope("validation");
  const probe = `{ let probe: array<bool, 1> = ${expression}; } `;
  const module = device.createShaderModule({ code: code.slice(0, position) + probe + code.slice(position) });
  const error = await device.popErrorScope();
  await module.getCompilationInfo();
  return /with value of type '(.*)'/.exec(error?.message)?.[1] ?? "";
}

/** The lines of `wgsl` that hold such a write. Those in `seen` are passed over, and the others are added to it. */
export async function findIndexedWrites(device, wgsl, seen) {
  const code = wgsl.replace(/\/\/.*/g, "");
  const stored = new Set([...code.matchAll(/var<storage[^>]*>\s*(\w+)/g)].map((match) => match[1]));
  const faults = [];
  for (const { 1: target, index: position } of code.matchAll(STATEMENT)) {
    const line = code.slice(code.lastIndexOf("\n", position) + 1, code.indexOf("\n", position)).trim();
    const key = `${code.slice(code.lastIndexOf("\nfn ", position), position)}${line}`;
    if (stored.has(/\w+/.exec(target)[0]) || seen.has(key)) continue;
    seen.add(key);
    for (const { 1: index, index: length } of target.matchAll(INDEX)) {
      if (isConstant(index, code.slice(0, position))) continue;
      const whole = target.slice(0, length);
      if (whole.includes(".") || /^(vec|mat)/.test(await typeOf(device, code, position, whole))) faults.push(line);
    }
  }
  return faults;
}
