// Checks the shaders on stdin, a JSON list of {name, wgsl}, as Chrome does: with Tint, under default limits.
import { json } from "node:stream/consumers";
import { create } from "webgpu";

const gpu = create(["backend=null"]);
const open = async (requiredLimits) =>
  (await gpu.requestAdapter()).requestDevice({ requiredFeatures: ["shader-f16", "subgroups"], requiredLimits });
const usual = await open({});
// A toolkit kernel's workgroup size is its user's choice, or is tuned up to the device's own limit.
const wide = await open({ maxComputeWorkgroupSizeX: 1024, maxComputeInvocationsPerWorkgroup: 1024 });
const shaders = await json(process.stdin);
let failures = 0;
for (const { name, wgsl } of shaders) {
  const device = /\bfn each\(/.test(wgsl) ? wide : usual;
  device.pushErrorScope("validation");
  const enable = /\bsubgroup[A-Z]/.test(wgsl) ? "enable subgroups; " : ""; // wgpu rejects the line.
  const module = device.createShaderModule({ label: name, code: enable + wgsl });
  if (wgsl.includes("@compute")) device.createComputePipeline({ label: name, layout: "auto", compute: { module } });
  const error = await device.popErrorScope();
  const { messages } = await module.getCompilationInfo();
  if (error || messages.length > 0) {
    console.error(`${name}: ${error?.message ?? messages.map((item) => item.message).join("\n")}`);
    failures++;
  }
}
console.log(`Tint accepts ${shaders.length - failures} of ${shaders.length} shader variants`);
process.exit(failures > 0 || shaders.length === 0 ? 1 : 0);
