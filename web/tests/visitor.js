/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { PNG } from "pngjs";

/** Uses the page as a person does, and knows only what it shows. */
export class Visitor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {string} text
   * @param {{ overrides?: string[], defaultLimits?: boolean, bindingMiB?: number, memoryMiB?: number }} settings
   */
  async run(text, { overrides = [], defaultLimits = false, bindingMiB, memoryMiB } = {}) {
    await this.page.locator("#text").fill(text);
    await this.page.getByLabel("Overrides").fill(overrides.join("\n"));
    await this.page.getByLabel("default limits").setChecked(defaultLimits);
    await this.page.getByLabel("Largest binding").fill(String(bindingMiB ?? ""));
    await this.page.getByLabel("GPU memory").fill(String(memoryMiB ?? ""));
    await this.press("Run");
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name }).click();
  }

  /**
   * Fails with the page's own message if it stops instead.
   * @param {"Running" | "Paused" | "Ended"} status
   */
  async waitUntil(status) {
    await this.page.locator("#status", { hasText: new RegExp(`${status}|Stopped`) }).waitFor();
    assert.equal(
      await this.page.locator("#status").textContent(),
      status,
      await this.page.locator("#problem").innerText(),
    );
  }

  /** @param {number} seconds Of simulated time */
  async watchFor(seconds) {
    const end = (await this.number("#state", "Time")) + seconds;
    while ((await this.number("#state", "Time")) < end) {
      await this.waitUntil("Running");
      await this.page.waitForTimeout(100);
    }
  }

  problem() {
    return this.page.getByRole("alert").innerText();
  }

  /**
   * @param {"#state" | "#probes" | "#adapter"} table
   * @returns {Promise<Record<string, string>>}
   */
  async table(table) {
    const rows = (await this.page.locator(`${table} tbody`).innerText()).trim().split("\n");
    return Object.fromEntries(rows.map((row) => row.split("\t")));
  }

  /**
   * The first number of a row.
   * @param {"#state" | "#probes"} table
   * @param {string} name
   */
  async number(table, name) {
    const value = Number.parseFloat((await this.table(table))[name]?.replaceAll(/,(?=\d)/g, "") ?? "");
    assert(
      Number.isFinite(value),
      `the page shows no ${name}: ${await this.page.locator("#problem").innerText()}`,
    );
    return value;
  }

  /** What is on the screen. */
  async picture() {
    const box = await this.page.locator("#picture").boundingBox();
    assert(box);
    // The size depends on the fonts. The canvas rounds it, where an element's screenshot would round it up.
    const clip = { ...box, width: Math.round(box.width), height: Math.round(box.height) };
    return PNG.sync.read(await this.page.screenshot({ clip }));
  }

  /**
   * Presses and moves, and does not let go.
   * @param {[number, number][]} path Each from 0 to 1, across and down the picture
   * @param {"left" | "right"} button
   */
  async drag(path, button = "left") {
    const box = await this.page.locator("#picture").boundingBox();
    assert(box);
    for (const [index, [x, y]] of path.entries()) {
      await this.page.mouse.move(box.x + x * box.width, box.y + y * box.height);
      if (index === 0) await this.page.mouse.down({ button });
    }
  }
}

/**
 * The share of the pixels that differ by more than `tolerance` of 255 in some colour.
 * @param {PNG} one
 * @param {PNG} other
 */
export function shareThatDiffers(one, other, tolerance = 24) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  let differing = 0;
  for (let at = 0; at < one.data.length; at += 4) {
    if (
      [0, 1, 2].some(
        (colour) => Math.abs(one.data.readUInt8(at + colour) - other.data.readUInt8(at + colour)) > tolerance,
      )
    )
      differing++;
  }
  return differing / (one.width * one.height);
}
