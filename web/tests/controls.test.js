import assert from "node:assert/strict";
import { test } from "node:test";
import { examples } from "../page/examples.js";
import { withPage } from "./browser.js";
import { shareThatDiffers } from "./visitor.js";

// Water that fills the view, and that nothing but the pointer will move.
const stillWater = `
simulation = { duration = 600, dimensions = 2, gravity = [0, 0, 0] }
domain = { min = [0, 0, 0], max = [1, 0, 0.6] }
fluid = { spacing = 0.025, sound_speed = 10, volumes = [{ box = { min = [0, 0, 0], max = [1, 0, 0.6] } }] }
probes = [{ name = "middle", velocity_at = [0.5, 0, 0.3] }]
`;

test("dragging stirs the water in its direction", async () => {
  await withPage(async (visitor) => {
    for (const direction of [1, -1]) {
      await visitor.run(stillWater);
      await visitor.waitUntil("Running");
      await visitor.watchFor(0.05);
      assert(Math.abs(await visitor.number("#probes", "middle")) < 0.001);
      // Paused, so that the whole gesture falls on one instant of the water's time.
      await visitor.press("Pause");
      await visitor.waitUntil("Paused");
      await visitor.drag([
        [0.5 - 0.05 * direction, 0.5],
        [0.5 + 0.4 * direction, 0.5],
      ]);
      await visitor.page.getByRole("button", { name: "Play" }).press("Enter");
      await visitor.waitUntil("Running");
      await visitor.watchFor(0.05);
      assert(direction * (await visitor.number("#probes", "middle")) > 0.02);
      await visitor.page.mouse.up();
    }
  });
});

test("a paused scene keeps its time, and can be orbited, zoomed and recoloured", () =>
  withPage(async (visitor) => {
    await visitor.run(stillWater, { overrides: ["simulation.gravity=[0, 0, -2]"] });
    await visitor.waitUntil("Running");
    await visitor.press("Pause");
    await visitor.waitUntil("Paused");
    const state = await visitor.table("#state");
    const { page } = visitor;
    const orbit = async () => {
      await visitor.drag(
        [
          [0.5, 0.5],
          [0.7, 0.6],
        ],
        "right",
      );
      await page.mouse.up({ button: "right" });
    };
    for (const act of [
      () => page.getByLabel("Colour by").selectOption("pressure"),
      orbit,
      () => page.mouse.wheel(0, 500),
    ]) {
      const before = await visitor.picture();
      await act();
      let tries = 0;
      while (shareThatDiffers(before, await visitor.picture()) < 0.03)
        assert(++tries < 200, `${act} changes the picture`);
    }
    assert.deepEqual(await visitor.table("#state"), state);
  }));

test("every example runs when it is picked", (context) =>
  withPage(async (visitor) => {
    for (const { title } of examples.filter(({ file }) => file !== "ten_million.toml")) {
      const before = await visitor.page.locator("#text").inputValue();
      await visitor.page.getByLabel("Example").selectOption({ label: title });
      while ((await visitor.page.locator("#text").inputValue()) === before)
        await visitor.page.waitForTimeout(50);
      await visitor.waitUntil("Running");
      await visitor.watchFor(0.001);
      assert((await visitor.number("#state", "Steps")) > 0);
      context.diagnostic(`${title}: ${JSON.stringify(await visitor.table("#state"))}`);
    }
  }));
