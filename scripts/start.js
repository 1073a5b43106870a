// `npm start`: builds the site and serves it on this computer.

import { fail } from "./shell.js";

const asked = process.env.PORT;
if (asked && !(/^\d+$/.test(asked) && Number(asked) < 65536)) {
  fail(`PORT must be a number from 0 to 65535, not "${asked}".`);
}

await import("./build.js");
const { preview } = await import("vite");
const options = { host: "127.0.0.1", port: Number(asked || 5173), strictPort: Boolean(asked) };
const server = await preview({ preview: options }).catch((error) =>
  fail(`Cannot serve the page: ${error.message}. Choose another port with PORT.`),
);
const { port } = /** @type {import("node:net").AddressInfo} */ (server.httpServer.address());
console.log(`\nFlurry is running at http://localhost:${port}/\nPress Ctrl+C to stop it.`);
