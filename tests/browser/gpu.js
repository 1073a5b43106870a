// What the tests of the graphics card share. They run WebGPU in software, which proves results and no speed.

import { findChromium, SOFTWARE_WEBGPU_FLAGS } from "../../scripts/browsers.js";

export const WITH_WEBGPU = { launchOptions: { executablePath: findChromium(), args: SOFTWARE_WEBGPU_FLAGS } };

/** Opens a paused run. `marks` are actions. */
export function begin(page, pairs, program, marks = []) {
  return page.evaluate(
    ([pairs, program, marks]) => {
      const notices = flurry.open(`scene=flock&seed=1&paused=1&${pairs}`);
      if (program) notices.push(...flurry.set("program", program));
      notices.push(...marks.flatMap((mark) => flurry.act(mark)));
      if (notices.length > 0) throw new Error(notices.join());
      return flurry.step(0);
    },
    [pairs, program, marks],
  );
}

/** After so many more steps: the named columns by id, and whether the card took those steps. */
export function stateAfter(page, steps, names) {
  return page.evaluate(
    async ([steps, names]) => {
      await flurry.step(steps);
      const ids = flurry.view("id");
      const byId = (column) => {
        const sorted = new Array(column.length);
        for (let slot = 0; slot < column.length; slot++) sorted[ids[slot]] = column[slot];
        return sorted;
      };
      await new Promise((done) => setTimeout(done));
      return {
        ...Object.fromEntries(names.map((name) => [name, byId(flurry.view(name) ?? [])])),
        isOnGpu: /graphics card/.test(document.querySelector(".remarks")?.textContent),
      };
    },
    [steps, names],
  );
}
