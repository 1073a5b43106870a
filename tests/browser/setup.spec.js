// Set-up on other people's machines.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { isNodeSupported } from "../../scripts/setup.js";
import { root } from "../../scripts/shell.js";

test("the Node.js versions that pass are those that load Vite", () => {
  const range = (path) => JSON.parse(readFileSync(join(root, path), "utf8")).engines.node;
  expect(range("package.json")).toBe(range("node_modules/vite/package.json"));
  const versions = ["18.20.0", "20.18.3", "20.19.0", "21.7.3", "22.0.0", "22.11.0", "22.12.0", "24.0.0"];
  expect(versions.filter(isNodeSupported)).toEqual(["20.19.0", "22.12.0", "24.0.0"]);
});

test("a checkout with core.autocrlf=true has the same bytes", () => {
  test.skip(!existsSync(join(root, ".git")), "this is no git checkout");
  const git = (...words) => execFileSync("git", words, { cwd: root });
  for (const path of ["www/src/main.tsx", ".ci/run", "tests/fixtures/steps.obj", "tests/fixtures/rooms.png"])
    expect(git("-c", "core.autocrlf=true", "cat-file", "--filters", `HEAD:${path}`)).toEqual(
      git("cat-file", "blob", `HEAD:${path}`),
    );
});
