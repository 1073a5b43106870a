#!/usr/bin/env node
// `npx flurry-playground`, and the last part of `npm start`: serves the built site on this computer.

import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { askedPort, fail, root } from "./shell.js";

const USUAL_PORT = 5173;
const site = join(root, "dist");

const [word] = process.argv.slice(2);
if (word !== undefined) {
  const help =
    "Serves the Flurry page on this computer. It takes no arguments; the variable PORT chooses the port.\n" +
    `To put the page on a web host, copy ${site}`;
  if (word !== "--help" && word !== "-h") fail(`"${word}" is not known. ${help}`);
  console.log(help);
  process.exit();
}

// `dev` looks at the folder for each request, so a new build is served at once.
const server = createServer(sirv(site, { dev: true, etag: true }));
const listen = (/** @type {number} */ port) => once(server.listen(port, "127.0.0.1"), "listening");
const asked = askedPort();
await (asked === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(asked)).catch((error) =>
  fail(`Cannot serve the page: ${error.message}. Choose another port with PORT.`),
);
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
console.log(`\nFlurry is running at http://localhost:${port}/\nPress Ctrl+C to stop it.`);
