// Drives the built page in Firefox, which Playwright cannot do with a system's own build.
// A wrapper page holds the site in a frame, runs the job there, and posts back the result.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { preview } from "vite";

/** Without these a new profile calls home. The proxy is the test's own server, which serves only the site. */
function preferences(port) {
  const proxy = { type: 1, http: "127.0.0.1", http_port: port, ssl: "127.0.0.1", ssl_port: port };
  const all = {
    ...Object.fromEntries(Object.entries(proxy).map(([name, value]) => [`network.proxy.${name}`, value])),
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disablePrefetch": true,
    "network.trr.mode": 5,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.shell.checkDefaultBrowser": false,
  };
  return Object.entries(all)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
    .join("");
}

/** Calls `job(window, argument)` in Firefox, with the window of the loaded page, and gives its result. */
export async function inFirefox(program, job, argument) {
  const wrapper = `<!doctype html><iframe src="/#paused=1" width="1000" height="700"></iframe><script>
    onload = async () => {
      const run = async () => ({ value: await (${job})(frames[0], ${JSON.stringify(argument)}) });
      const outcome = await frames[0].flurry.ready.then(run).catch((error) => ({ error: String(error) }));
      fetch("/outcome", { method: "POST", body: JSON.stringify(outcome) });
    };</script>`;
  let report;
  const reported = new Promise((resolve) => {
    report = resolve;
  });
  const configurePreviewServer = ({ middlewares }) => {
    middlewares.use("/wrapper", (_, response) =>
      response.setHeader("content-type", "text/html").end(wrapper),
    );
    middlewares.use("/outcome", async (request, response) => {
      report(await json(request));
      response.end();
    });
  };
  const server = await preview({
    plugins: [{ name: "wrapper", configurePreviewServer }],
    preview: { host: "127.0.0.1", port: 0 },
  });
  const { port } = server.httpServer.address();
  const profile = mkdtempSync(join(tmpdir(), "flurry-firefox-"));
  writeFileSync(join(profile, "user.js"), preferences(port));
  const flags = ["--headless", "--no-remote", "--profile", profile, `http://127.0.0.1:${port}/wrapper`];
  const firefox = spawn(program, flags, { stdio: "ignore", timeout: 240_000 });
  const exited = once(firefox, "exit");
  try {
    const outcome = await Promise.race([
      reported,
      exited.then(() => ({ error: "Firefox ended with no result" })),
    ]);
    if (outcome.error) throw new Error(outcome.error);
    return outcome.value;
  } finally {
    firefox.kill();
    await exited;
    await server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
