// Serves the site on the loopback address for all the tests, as ./dev web does for a person.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** @type {import("node:child_process").ChildProcess | undefined} */
let server;

export async function globalSetup() {
  server = spawn(`${import.meta.dirname}/../run`, ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  assert(server.stdout);
  const { value: greeting } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const address = /http:\/\/127\.0\.0\.1:\d+/.exec(greeting ?? "")?.[0];
  assert(address, "./dev web did not serve the page");
  process.env.MYRIAD_SITE = address;
}

export function globalTeardown() {
  server?.kill();
}
