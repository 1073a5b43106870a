// What each target starts from: the fixtures, and the forms that no fixture has.

import { readdirSync, readFileSync } from "node:fs";

/** @param {string} name */
const fixture = (name) => readFileSync(new URL(`../tests/fixtures/${name}`, import.meta.url));

/** One input of several parts, as `parts` in src/lib.rs reads it. @param {(string | Buffer)[]} parts */
const joined = (...parts) =>
  Buffer.concat(parts.flatMap((part) => [Buffer.of(0xfd), Buffer.from(part)]).slice(1));

const PROGRAMS = new URL("../src/flock/programs/", import.meta.url);
const MAP = "type octile\nheight 4\nwidth 6\nmap\n......\n.@@T.W\n...@.W\nSG...O\n";
const QUERIES = "version 1\n0\ta.map\t6\t4\t0\t0\t4\t3\t6.4\n1 a b.map 6 4 2 2 5 1 0\n";

function gltfForms() {
  const document = JSON.parse(fixture("steps.gltf").toString());
  const buffer = Buffer.from(document.buffers[0].uri.split(",")[1], "base64");
  const json = Buffer.from(JSON.stringify({ ...document, buffers: [{}] }));
  const word = (/** @type {number} */ number) => Buffer.from(Uint32Array.of(number).buffer);
  const glb = [
    "glTF",
    word(2),
    word(0),
    word(json.length),
    "JSON",
    json,
    word(buffer.length),
    "BIN\0",
    buffer,
  ];

  document.buffers = [{ uri: "a.bin" }];
  document.nodes[0].rotation = [0, 1, 0, 0];
  document.nodes[1].matrix = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 5, 0, 0, 1];
  document.meshes[0].primitives[0].mode = 5;
  document.bufferViews[0].byteStride = 12;
  const indices = { bufferView: 1, byteOffset: 2, componentType: 5123, normalized: false };
  document.accessors[0].sparse = { count: 2, indices, values: { bufferView: 0 } };
  return [Buffer.concat(glb.map((part) => Buffer.from(part))), joined(JSON.stringify(document), buffer)];
}

function links() {
  const released = fixture("links-v1.txt").toString().trim().split("\n");
  return [
    ...released.map((line) => line.split(" ")).flatMap(([link, , values]) => [link, `${link}&${values}`]),
    "(https://example.org/a/?utm_source=x%23scene%3DSnow&amp;noise=0,5&paused=1\n> &map=0123456789abcdef).",
    joined(
      "scene=flock",
      "place 0 obstacle 5 5 0 9 9 0 2\nplace 1 target 3 3 0",
      "1 set cohesion 2\n1 place 2 lure 20 20 0 30 2\n2 remove 0\n2 place 3 helm 1 0 0",
    ),
    joined(
      "scene=crowd&plan=drawn&width=8&depth=8",
      "place 0 wall 4 0 4 8\nplace 1 door 4 4 1\nplace 2 exit 6 1 7 7 0\nplace 3 start 1 1 3 3 0",
      "1 place 4 target 2 2 0\n2 set speed 2",
    ),
    "title=Two%20flocks&task=Why?&lang=fr&locked=count,noise&lab=sweep&lab_vary=noise:0:1:3&formula=centre/5",
    joined("scene=snow", "", "0 place 0 stir 6 6 6 3 0 0\n1 set wind_x 9\n2 remove 0"),
  ];
}

/** @type {Record<string, (string | Buffer)[]>} */
export const seeds = {
  link: links(),
  formula: [
    "centre / 5 - nearest / length(nearest)^2 + (length(predator) < 8) * left(unit(predator))",
    "limit(heading × speed; min(neighbours, max(0,5; time))) + vector(sin(time), cos(abs(-1)), sqrt(2))",
    "dot(velocity, forward) * target − middle ÷ 2 + random",
  ],
  program: readdirSync(PROGRAMS).map((name) => readFileSync(new URL(name, PROGRAMS))),
  experiment: fixture("experiments-v1.txt")
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(" ")[0]),
  policy: [fixture("prey-v1.policy"), fixture("prey-v2.policy")],
  map: [MAP, Buffer.from(`\ufeff${MAP}`, "utf16le")],
  scen: [joined(MAP, QUERIES)],
  obj: [fixture("steps.obj")],
  gltf: [fixture("steps.gltf"), ...gltfForms()],
  png: [fixture("rooms.png")],
  jpeg: [fixture("rooms.jpg")],
  run_file: [fixture("run-v1.flurry")],
  tracks: [
    fixture("tracks-v1.csv"),
    'Tank 3\nfish;Time (ms);X [cm];Y [cm]\na;0;1,5;2\na;40;NA;\nb;0;"1.000,5";3\nb;40;2;4\n',
    "t x1 y1 x2 y2\n2024-02-29T10:00:00Z 0 0 4 1\n2024-02-29T10:00:01Z 1 0 4 2\n",
    joined("0,1,2,3\n1,2,2,4\n", "0,5,5,5\n1,6,5,4\n", "frame=1,x=2,y=3,z=4,up=y"),
    Buffer.from("\x93NUMPY\x01\0\x21\0{'descr':'|u1','shape':(2, 2, 2)}12345678", "latin1"),
  ],
  xml: [fixture("graph-v1.xml"), fixture("thesis-graph.xml")],
};
