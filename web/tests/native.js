import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { PNG } from "pngjs";

const program = `${import.meta.dirname}/../../build/bin/myriad`;

/**
 * Runs a scene with the myriad program, and returns its pictures, its report and its last row of probes.
 * @param {string} text
 * @param {string[]} overrides
 */
export function runNatively(text, overrides) {
  const folder = mkdtempSync(`${tmpdir()}/myriad-`);
  try {
    writeFileSync(`${folder}/scene.toml`, text);
    const settings = [...overrides, "output.formats=[png]"].flatMap((override) => ["--set", override]);
    execFileSync(program, ["run", "scene.toml", "--out", "out", ...settings], { cwd: folder, stdio: "pipe" });
    const table = `${folder}/out/probes.csv`;
    const rows = existsSync(table) ? readFileSync(table, "utf8").trim().split("\n") : [];
    const names = rows[0]?.split(",") ?? [];
    const values = rows.at(-1)?.split(",") ?? [];
    const frames = readdirSync(`${folder}/out/frames`).sort();
    return {
      probes: Object.fromEntries(names.map((name, column) => [name, Number(values[column])])),
      pictures: frames.map((name) => PNG.sync.read(readFileSync(`${folder}/out/frames/${name}`))),
      /** @type {{ particles: number, steps: number }} */
      report: JSON.parse(readFileSync(`${folder}/out/report.json`, "utf8")),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
