// Which Rust files use which, outside their tests. A re-export is followed to the file that defines the name.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const COMMENT_OR_TEXT = /\/\/.*|\/\*[\s\S]*?\*\/|r(#+)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const TEST_MODULE = /^#\[cfg\(test\)\]\r?\n(?:pub\S* )?mod \w+ \{[\s\S]*?^\}/gm;
const USE = /\b(pub )?use ([^;]+);/g;

/** The paths under a folder, from the root and with forward slashes. @param {string} root @param {string} folder */
export function filesIn(root, folder) {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  return names.map((name) => `${folder}/${name.replaceAll("\\", "/")}`).sort();
}

/** Each Rust file's code, less its comments and tests. @param {string} root */
export function rustSources(root) {
  const paths = filesIn(root, "src").filter((path) => path.endsWith(".rs") && !/\/tests(\/|\.rs)/.test(path));
  const code = (/** @type {string} */ path) =>
    readFileSync(join(root, path), "utf8")
      .replace(COMMENT_OR_TEXT, (found) => (found.startsWith("/") ? "" : found))
      .replace(TEST_MODULE, "");
  return new Map(paths.map((path) => [path, code(path)]));
}

/** The paths in a `use` tree, each with the name that it is known by. @param {string} tree */
function flatten(tree) {
  let flat = tree;
  while (flat.includes("{")) {
    flat = flat.replace(/([\w:]*)\{([^{}]*)\}/g, (_, stem, /** @type {string} */ leaves) =>
      (leaves.match(/[^,\s][^,]*/g) ?? []).map((leaf) => stem + leaf).join(),
    );
  }
  return flat.split(",").map((leaf) => {
    const [path, alias] = leaf.trim().split(" as ");
    const parts = path.replace(/::self$/, "").split("::");
    return { name: alias ?? parts[parts.length - 1], parts };
  });
}

/** For each file, the files that it uses, and one name that it takes from each. @param {Map<string, string>} sources */
export function importsOf(sources) {
  const modules = new Map(
    [...sources].map(([file, source]) => {
      const code = source.replace(COMMENT_OR_TEXT, "").replace(/\bpub\([^)]*\)/g, "pub");
      const uses = [...code.matchAll(USE)].flatMap(([, isPublic, tree]) =>
        flatten(tree).map((use) => ({ ...use, isPublic })),
      );
      return [file.replace(/(\/mod|\/lib)?\.rs$/, ""), { file, uses, body: code.replace(USE, "") }];
    }),
  );

  /**
   * The module in which a path ends, if it is one of this crate's.
   * @param {string} from @param {string[]} parts @returns {string | undefined}
   */
  function resolve(from, [first, ...rest], isFirst = true) {
    if (first === undefined) return from;
    const known = { crate: "src", self: from, super: from.replace(/\/\w+$/, "") }[first];
    const next = typeof known === "string" ? known : `${from}/${first}`;
    if (modules.has(next)) return resolve(next, rest, false);
    const use = modules.get(from)?.uses.find(({ name, parts }) => name === first && parts[0] !== first);
    if (use) return resolve(from, [...use.parts, ...rest]);
    return isFirst ? undefined : from;
  }

  const imports = [...modules].map(([module, { file, uses, body }]) => {
    const needed = uses.filter(({ name, isPublic }) => !isPublic || body.split(/\W+/).includes(name));
    const spelled = (body.match(/\b\w+(::\w+)+/g) ?? []).map((path) => path.split("::"));
    /** @type {Map<string, string>} */
    const used = new Map();
    for (const parts of [...spelled, ...needed.map(({ parts }) => parts)]) {
      const other = modules.get(resolve(module, parts) ?? "")?.file;
      if (other && other !== file) used.set(other, parts[parts.length - 1]);
    }
    return /** @type {const} */ ([file, used]);
  });
  return new Map(imports);
}
