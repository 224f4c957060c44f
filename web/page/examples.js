/** @typedef {{ title: string, file: string, overrides: string[] }} Example */

const endless = "simulation.duration=600";

/**
 * The scenes of the repository, coarse enough for a laptop and long enough to play with.
 * @type {Example[]}
 */
export const examples = [
  { title: "Dam break", file: "demo.toml", overrides: ["fluid.spacing=0.02", endless] },
  { title: "Water column in two dimensions", file: "martin_moyce.toml", overrides: [endless] },
  { title: "Crates and jelly", file: "crates.toml", overrides: ["fluid.spacing=0.025", endless] },
  { title: "Water poured into cloth", file: "pour.toml", overrides: ["fluid.spacing=0.012", endless] },
  { title: "Flag", file: "flag.toml", overrides: [endless] },
  { title: "Fountain of sparks", file: "fountain.toml", overrides: [endless] },
  { title: "Ten million particles", file: "ten_million.toml", overrides: [endless] },
];

/** @param {Example} example */
export async function textOf(example) {
  const response = await fetch(`scenes/${example.file}`);
  if (!response.ok)
    throw new Error(`${example.file} could not be fetched: ${response.status} ${response.statusText}`);
  return response.text();
}
