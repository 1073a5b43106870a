// Builds the command line, and serves the built site under a sub-path, as GitHub Pages would.

import { join } from "node:path";
import { preview } from "vite";
import { run } from "../../scripts/shell.js";
import { targetFolder } from "../../scripts/wasm.js";

export default async function setUp() {
  if (!process.env.FLURRY_BINARY) {
    // Naming a test gives the features that `cargo test` has, so that its build serves.
    run("cargo", ["build", "--locked", "--quiet", "--bin", "flurry", "--test", "reference"]);
    process.env.FLURRY_BINARY = join(targetFolder(), "debug", "flurry");
  }
  const server = await preview({ base: "/some/path/", preview: { host: "127.0.0.1", port: 0 } });
  process.env.FLURRY_SITE = `http://127.0.0.1:${server.httpServer.address().port}/some/path/`;
  return () => server.close();
}
