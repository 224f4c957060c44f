// The types of myriad.js, which Emscripten builds from engine/exports.cpp.

export interface Launch {
  name: string;
  text: string;
  overrides: string[];
  defaultLimits: boolean;
  maxBindingBytes: number | null;
  maxMemoryBytes: number | null;
}

export interface Adapter {
  name: string;
  isCpu: boolean;
  bindingBytes: number;
  bufferBytes: number;
  storageBuffers: number;
  workgroupBytes: number;
  workgroupInvocations: number;
}

/** In pixels. */
export interface Size {
  width: number;
  height: number;
}

export interface Style {
  /** The number of a myriad::Colouring */
  colour: number;
  surface: boolean;
  chunks: boolean;
}

/** Angles in radians, and the factor on the camera's distance. */
export interface Orbit {
  right: number;
  up: number;
  scale: number;
}

/** From 0 to 1, across and down the picture. */
export interface Point {
  x: number;
  y: number;
}

export interface Stroke {
  from: Point;
  to: Point;
  isNew: boolean;
}

export interface State {
  /** s */
  time: number;
  steps: number;
  particles: number;
  chunks: number;
  gpuBytes: number;
  pagedBytes: number;
  probes: { name: string; values: number[] }[];
}

export type Outcome<Value> = { value: Value } | { error: string; isGpuError?: true };

/** One call at a time: each must have settled before the next is made. */
export interface Engine {
  start(
    request: Launch & Size & { canvas: HTMLCanvasElement },
  ): Promise<Outcome<{ adapter: Adapter; style: Style; loss: Promise<{ message: string }> }>>;
  /** Closes the device too. */
  stop(request: null): Promise<Outcome<undefined>>;
  advance(request: {
    steps: number;
    stroke: Stroke | null;
  }): Promise<Outcome<{ time: number; steps: number; ended: boolean }>>;
  draw(request: Size & { style: Style; orbit: Orbit | null }): Promise<Outcome<undefined>>;
  state(request: null): Promise<Outcome<State>>;
}

export default function load(): Promise<Engine>;
