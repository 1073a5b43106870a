// `npm start`: builds the site and serves it on this computer.

import { askedPort } from "./shell.js";

// A wrong port is told before the long build.
askedPort();
await import("./build.js");
await import("./serve.js");
