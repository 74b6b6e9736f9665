// Operations on the map `m`, whose `n` keys are the items of `xs`. See program.js.

const luaList = (item) =>
  `local ys, k = {}, 0 for key, value in pairs(m) do k = k + 1 ys[k] = ${item} end return k`;
const LUA_COPY = "local copy = {} for key, value in pairs(m) do copy[key] = value end";

export const MAP_OPERATIONS = {
  "set each": {
    tea: "const made = {}; for x in xs { made.set(x, 1) } return made[last]",
    gs: "made = {}; for (x in xs) { made.set(x, 1) } return made[last]",
    lua: "local made = {} for i = 1, n do made[xs[i]] = 1 end return made[last]",
    js: "const made = new Map(); for (const x of xs) made.set(x, 1); return made.get(last);",
  },
  "get each": {
    tea: "var k = 0; for x in xs { k += m.get(x, 0) } return k",
    gs: "k = 0; for (x in xs) { k += m.get(x, 0) } return k",
    lua: "local k = 0 for i = 1, n do k = k + (m[xs[i]] or 0) end return k",
    js: "let k = 0; for (const x of xs) k += m.get(x) ?? 0; return k;",
  },
  contains: {
    tea: "m.contains(last)",
    gs: "m.has(last)",
    lua: "m[last] ~= nil",
    js: "m.has(last)",
  },
  "delete, set": {
    tea: "m.delete(last); m[last] = 1; return m.count",
    gs: "m.remove(last); m[last] = 1; return m.length()",
    lua: "m[last] = nil m[last] = 1 return n",
    js: "m.delete(last); m.set(last, 1); return m.size;",
  },
  keys: {
    tea: "m.keys.len",
    gs: "m.keys().length()",
    lua: luaList("key"),
    js: "[...m.keys()].length",
  },
  values: {
    tea: "m.values.len",
    gs: "m.values().length()",
    lua: luaList("value"),
    js: "[...m.values()].length",
  },
  entries: {
    tea: "const ys = []; for entry in m.iter() { ys.add(entry) } return ys.len",
    gs: "m.entries().length()",
    lua: luaList("{ key, value }"),
    js: "[...m].length",
  },
  each: {
    tea: "var k = 0; m.foreach((key, value) => k += value); return k",
    gs: "k = 0; for (value in m) { k += value } return k",
    lua: "local k = 0 for _, value in pairs(m) do k = k + value end return k",
    js: "let k = 0; m.forEach((value) => { k += value; }); return k;",
  },
  "copy, clear": {
    tea: "m.copy().clear().count",
    lua: `${LUA_COPY} for key in pairs(copy) do copy[key] = nil end return #copy`,
    js: "const copy = new Map(m); copy.clear(); return copy.size;",
  },
  merge: {
    tea: "m.copy().update(m)[last]",
    gs: "m.merge(m)[last]",
    lua: `${LUA_COPY} for key, value in pairs(m) do copy[key] = value end return copy[last]`,
    js: "const copy = new Map(m); m.forEach((value, key) => copy.set(key, value)); return copy.get(last);",
  },
};
