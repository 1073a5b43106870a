// What `import "flurry-playground"` gives: runs with no page. docs/installing.md describes it.
/// <reference lib="esnext.disposable" preserve="true" />

import init, { Playground, readFiles } from "../www/pkg/flurry.js";

/**
 * @typedef {import("../www/pkg/flurry.js").Param} Param
 * @typedef {import("../www/pkg/flurry.js").Value} Value
 */

const NO_LIMIT = Number.MAX_SAFE_INTEGER;

/** @type {Promise<unknown> | undefined} */
let loading;

async function loadCore() {
  const address = new URL("../www/pkg/flurry.wasm", import.meta.url);
  // Unlike an import of node:fs, this is nothing for a browser's bundler to stumble on.
  const disk = address.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs");
  return init({ module_or_path: disk ? disk.readFileSync(address) : address });
}

/** A scene in motion. The same link gives the same bits here, in the page and on the command line. */
export class Run {
  #core;

  /** What could not be used of the link. The rest has loaded. @readonly @type {string[]} */
  notices;

  /** Starts the run that a link describes. @param {string} link A whole address, or only its pairs. */
  static async open(link) {
    loading ??= loadCore().catch((error) => {
      loading = undefined;
      throw error;
    });
    await loading;
    return new Run(new Playground(String(link)));
  }

  /** @private @param {Playground} core */
  constructor(core) {
    if (!(core instanceof Playground)) throw new TypeError("Start a run with `await Run.open(link)`.");
    this.#core = core;
    this.notices = this.#takeNotices();
  }

  #takeNotices() {
    return this.#core.takeNotices().map((notice) => Playground.english(notice));
  }

  /**
   * Does what dropping these files on the page does, and gives the notices. Throws if one is broken.
   * @param {{ name: string, bytes: Uint8Array }[]} files A map, a model with what it refers to, or a run file.
   */
  openFiles(files) {
    for (const { name, bytes } of files) {
      if (typeof name !== "string" || !(bytes instanceof Uint8Array)) {
        throw new TypeError("Each file must be { name, bytes }, with its bytes in a Uint8Array.");
      }
      Playground.checkFileSize(name, bytes.length);
    }
    const names = files.map(({ name }) => name);
    const contents = files.map(({ bytes }) => bytes);
    this.#core.openAsset(readFiles(names, contents));
    return this.#takeNotices();
  }

  /** Takes `count` steps. Gives a notice if they brought a replay to its end, and it went another way. */
  step(count = 1) {
    if (!Number.isSafeInteger(count) || count < 0) {
      throw new RangeError(`The number of steps must be a whole number from 0 up, not ${String(count)}.`);
    }
    this.#core.advance(count, NO_LIMIT);
    return this.#takeNotices();
  }

  /**
   * For a replay that has not been changed: the step at which it ends and, once it has come that far,
   * whether it agrees with the run that made its link.
   * @returns {import("../www/pkg/flurry.js").Replay | undefined}
   */
  replay() {
    return this.#core.describe().replay;
  }

  /** The number of steps done. */
  steps() {
    return this.#core.steps;
  }

  /** Whether nothing is left to happen, as when a whole crowd has arrived. */
  finished() {
    return this.#core.finished;
  }

  /** The scene's parameters, with their ranges and defaults. @returns {Param[]} */
  params() {
    return this.#core.describe().controls.map(({ param }) => param);
  }

  /** Sets a parameter, and gives the notices that this caused. @param {string} name @param {Value} value */
  set(name, value) {
    this.#core.set(String(name), String(value));
    return this.#takeNotices();
  }

  /** @param {string} name @returns {Value | undefined} */
  get(name) {
    return this.#core.get(String(name));
  }

  /** Places or removes a mark, as in `place 0 target 12 4 0`, and gives the notices. @param {string} action */
  act(action) {
    this.#core.act(String(action));
    return this.#takeNotices();
  }

  /**
   * The named metrics, or else the scene's usual ones. One is `null` where it has no meaning.
   * @param {string[]} [names] @returns {Record<string, number | null>}
   */
  metrics(names) {
    const usual = () => this.#core.describe().metrics.flatMap(({ name, live }) => (live ? [name] : []));
    const asked = names?.map(String) ?? usual();
    const values = this.#core.measure(asked, NO_LIMIT);
    return Object.fromEntries(asked.map((name, i) => [name, Number.isNaN(values[i]) ? null : values[i]]));
  }

  /** A copy of one of the scene's arrays, such as `x`, `y`, `z`, `vx`, `vy` or `vz`. @param {string} name */
  view(name) {
    return this.#core.view(/** @type {import("../www/pkg/flurry.js").ViewName} */ (String(name)))?.slice();
  }

  /** A digest of the whole state. */
  hash() {
    return this.#core.hash();
  }

  /** The link's pairs, to be put after a `#`. @param {"settings" | "replay"} [share] */
  link(share = "settings") {
    return this.#core.link(share === "replay");
  }

  /** Gives the run's memory back now, and not when it is collected. The run cannot be used afterwards. */
  free() {
    this.#core.free();
  }
}
