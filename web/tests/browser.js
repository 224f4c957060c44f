// Opens the site that server.js serves in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { Visitor } from "./visitor.js";

const onSwiftShader = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--disable-gpu-watchdog", // On a busy CPU a long shader looks like a hung GPU.
];
const offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"];

function findChromium() {
  const command = 'command -v "$MYRIAD_CHROMIUM" || command -v chromium || command -v google-chrome || true';
  const path = execFileSync("sh", ["-c", command], { encoding: "utf8" }).trim();
  assert(path, "the tests need chromium on the PATH, or its path in MYRIAD_CHROMIUM");
  return path;
}

const executablePath = findChromium();

/**
 * Opens the page in a browser of its own, with no scene running, and fails if its script throws.
 * @param {(visitor: Visitor) => Promise<void>} visit
 * @param {{ flags?: string[], prepare?: () => void }} options `prepare` runs in the page before its script.
 */
export async function withPage(visit, { flags = onSwiftShader, prepare } = {}) {
  const browser = await chromium.launch({ executablePath, args: [...flags, ...offline] });
  try {
    const page = await browser.newPage({ viewport: { width: 820, height: 320 } });
    page.setDefaultTimeout(600_000);
    /** @type {Error[]} */
    const uncaught = [];
    page.on("pageerror", (error) => uncaught.push(error));
    if (prepare) await page.addInitScript(prepare);
    await page.goto(`${process.env.MYRIAD_SITE}/?example=none`);
    await page.locator("#problem").waitFor();
    await visit(new Visitor(page));
    assert.deepEqual(uncaught, []);
  } finally {
    await browser.close();
  }
}
