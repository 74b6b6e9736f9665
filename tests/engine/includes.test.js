// A folder includes only those before it in the layout, which docs/architecture.md explains.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { it } from "node:test";
import { root } from "../../scripts/commands.js";

/** Lowest first. Folders of one layer may not use each other. A file is in the longest match. */
const LAYERS = [
  // What the public C API declares needs nothing of the engine.
  ["core/include/"],
  // Every part of the VM reads these. STATE is state.h and each part's own *_state.h.
  ["core/vm/base.h"],
  ["core/vm/object/value.h", "core/vm/bytecode/span.h"],
  ["core/vm/host.h"],
  ["STATE"],
  ["core/vm/memory/"],
  ["core/vm/object/"],
  ["core/vm/bytecode/"],
  // The tables through which the VM reaches later layers.
  ["core/vm/language.h", "core/vm/observer.h", "core/vm/tier.h"],
  ["core/vm/run/"],
  ["core/compiler/"],
  ["core/optimize/"],
  ["core/list/"],
  ["core/inspect/"],
  ["core/library/"],
  ["core/services/"],
  ["core/tea/", "core/ghost/"],
  ["core/api/"],
  ["core/cli/"],
  ["wasm/"],
];

/** Each is [why, the files that may, what they may include]. None is a header's. */
const EXCEPTIONS = [
  [
    "any code may raise an error in the language's words, take steps, or tell the observer or the tier",
    /^core\/vm\/(memory|object|bytecode)\/\w+\.c$/,
    /^core\/vm\/(run\/error|run\/budget|language|observer|tier)\.h$/,
  ],
  [
    "the collector sees inside every object, and the stack",
    /^core\/vm\/memory\/(barrier|collector|marker)\.c$/,
    /^core\/vm\/(object\/\w+|bytecode\/source|run\/stack)\.h$/,
  ],
  [
    "the heap numbers and keeps objects for a recorded run",
    /^core\/vm\/memory\/(heap|collector)\.c$/,
    /^core\/vm\/timeline\.h$/,
  ],
  [
    "a module finds its compiled code by asking each Source",
    /^core\/vm\/object\/module\.c$/,
    /^core\/vm\/bytecode\/source\.h$/,
  ],
];

function placeOf(path) {
  const name = path
    .replace(/^core\/vm\/(\w+\/\w+_)?state\.h$/, "STATE")
    .replace(/^core\/vm\/(vm|timeline)\./, "core/vm/run/$1."); // Both are of the VM's last layer.
  const places = LAYERS.flatMap((parts, layer) => parts.map((part) => ({ part, layer })));
  return places
    .filter(({ part }) => name.startsWith(part))
    .sort((one, other) => other.part.length - one.part.length)[0];
}

function pointsBack(from, to) {
  const [user, used] = [placeOf(from), placeOf(to)];
  return user.part !== used.part && used.layer >= user.layer;
}

const files = ["core", "wasm"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => /\.[ch]$/.test(name))
    .map((name) => posix.join(folder, name)),
);

const includes = files.flatMap((from) =>
  [...readFileSync(join(root, from), "utf8").matchAll(/^#include "(.+)"/gm)].map(([, name]) => {
    const paths = [posix.dirname(from), "core", "core/include", "wasm"].map((folder) =>
      posix.join(folder, name),
    );
    return { from, name, to: paths.find((path) => existsSync(join(root, path))) };
  }),
);

const excuses = ([, users, used], { from, to }) => users.test(from) && used.test(to);
const backward = () => includes.filter(({ from, to }) => to && pointsBack(from, to));

it("every C file has a place in the layout, and every include is found", () => {
  assert.ok(includes.length > files.length);
  assert.deepEqual(
    files.filter((path) => !placeOf(path)),
    [],
  );
  assert.deepEqual(
    includes.filter(({ to }) => !to),
    [],
  );
});

it("includes point one way", () => {
  const faults = backward().filter((each) => !EXCEPTIONS.some((rule) => excuses(rule, each)));
  assert.deepEqual(
    faults.map(({ from, to }) => `${from} includes ${to}`),
    [],
  );
});

it("each exception is still needed", () => {
  for (const rule of EXCEPTIONS)
    assert.ok(
      backward().some((each) => excuses(rule, each)),
      rule[0],
    );
});
