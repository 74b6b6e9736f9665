// Operations on the list `xs` of `n` items, whose last is `last`. See program.js.

const LUA_COPY = "local ys = table.move(xs, 1, n, 1, {})";
const LUA_FIND = "for i = 1, #xs do if xs[i] == last then return i - 1 end end";
const LUA_COUNT = "local k = 0 for i = 1, #xs do if xs[i] == last then k = k + 1 end end return k";
const LUA_JOINED = `${LUA_COPY} table.move(xs, 1, n, n + 1, ys) return #ys`;

// Callbacks must suit items of every kind. Ghost and Tea compare records by content.
const TEA_IS_LAST = "(x) => x == last";
const GHOST_IS_LAST = "function (x) { return x == last }";
const JS_IS_LAST = "(x) => x === last";

export const LIST_OPERATIONS = {
  "append each": {
    tea: "const ys = []; for x in xs { ys.add(x) } return ys.len",
    gs: "ys = []; for (x in xs) { ys.push(x) } return ys.length()",
    lua: "local ys = {} for i = 1, #xs do ys[i] = xs[i] end return #ys",
    js: "const ys = []; for (let i = 0; i < n; i++) ys.push(xs[i]); return ys.length;",
  },
  "push, pop": {
    tea: "xs.add(last).delete(n).len",
    gs: "xs.push(last); xs.pop(); return xs.length()",
    lua: "xs[#xs + 1] = last xs[#xs] = nil return #xs",
    js: "xs.push(last); xs.pop(); return xs.length;",
  },
  "unshift, shift": {
    tea: "xs.insert(last, 0).delete(0).len",
    gs: "xs.unshift(last); xs.shift(); return xs.length()",
    lua: "table.insert(xs, 1, last) table.remove(xs, 1) return #xs",
    js: "xs.unshift(last); xs.shift(); return xs.length;",
  },
  "insert, delete": {
    tea: "xs.insert(last, n / 2).delete(n / 2).len",
    gs: "xs.insertAt(n / 2, last); xs.removeAt(n / 2); return xs.length()",
    lua: "table.insert(xs, n / 2, last) table.remove(xs, n / 2) return #xs",
    js: "xs.splice(n / 2, 0, last); xs.splice(n / 2, 1); return xs.length;",
  },
  remove: {
    tea: "xs.remove(last).add(last).len",
    lua: "for i = 1, #xs do if xs[i] == last then table.remove(xs, i) break end end xs[n] = last return #xs",
    js: "xs.splice(xs.indexOf(last), 1); return xs.push(last);",
  },
  "first, last, isEmpty": {
    gs: "xs.isEmpty() or xs.first() == xs.last()",
    lua: "#xs == 0 or xs[1] == xs[#xs]",
    js: "xs.length === 0 || xs[0] === xs[xs.length - 1]",
  },
  index: { tea: "xs.index(last)", gs: "xs.indexOf(last)", lua: LUA_FIND, js: "xs.indexOf(last)" },
  contains: {
    tea: "xs.contains(last)",
    gs: "xs.contains(last)",
    lua: "for i = 1, #xs do if xs[i] == last then return true end end",
    js: "xs.includes(last)",
  },
  count: {
    tea: "xs.count(last)",
    lua: LUA_COUNT,
    js: "let k = 0; for (let i = 0; i < n; i++) if (xs[i] === last) k++; return k;",
  },
  copy: {
    tea: "xs.copy().len",
    gs: "xs.slice(0).length()",
    lua: `${LUA_COPY} return #ys`,
    js: "xs.slice().length",
  },
  tail: {
    tea: "xs[1:].len",
    gs: "xs.tail().length()",
    lua: "#table.move(xs, 2, n, 1, {})",
    js: "xs.slice(1).length",
  },
  concat: {
    tea: "(xs + xs).len",
    gs: "xs.concat(xs).length()",
    lua: LUA_JOINED,
    js: "xs.concat(xs).length",
  },
  "extend, clear": {
    tea: "const ys = [].extend(xs); return ys.len + ys.clear().len",
    lua: `${LUA_COPY} local k = #ys for i = 1, k do ys[i] = nil end return k`,
    js: "const ys = [].concat(xs), k = ys.length; ys.length = 0; return k;",
  },
  flatten: {
    tea: "[xs, xs].flat().len",
    gs: "[xs, xs].flatten().length()",
    lua: LUA_JOINED,
    js: "[xs, xs].flat(Infinity).length",
  },
  reverse: {
    tea: "xs.reverse().len",
    gs: "xs.reverse().length()",
    lua: "for i = 1, math.floor(n / 2) do xs[i], xs[n + 1 - i] = xs[n + 1 - i], xs[i] end return #xs",
    js: "xs.reverse().length",
  },
  fill: {
    tea: "xs.fill(last).len",
    gs: "xs.fill(last).length()",
    lua: "for i = 1, #xs do xs[i] = last end return #xs",
    js: "xs.fill(last).length",
  },
  chunk: {
    gs: "xs.chunk(5).length()",
    lua: "local ys = {} for i = 1, n, 5 do ys[#ys + 1] = table.move(xs, i, i + 4, 1, {}) end return #ys",
    js: "const ys = []; for (let i = 0; i < n; i += 5) ys.push(xs.slice(i, i + 5)); return ys.length;",
  },
  unique: {
    gs: "xs.unique().length()",
    lua: `local seen, ys = {}, {}
      for _, x in ipairs(xs) do if not seen[x] then seen[x] = true ys[#ys + 1] = x end end
      return #ys`,
    js: "[...new Set(xs)].length",
  },
  map: {
    tea: "xs.map((x) => x).len",
    gs: "xs.map(function (x) { return x }).length()",
    lua: "local ys = {} for i = 1, #xs do ys[i] = xs[i] end return #ys",
    js: "xs.map((x) => x).length",
  },
  flatMap: {
    gs: "xs.flatMap(function (x) { return [x, x] }).length()",
    lua: "local ys = {} for i = 1, #xs do ys[2 * i - 1] = xs[i] ys[2 * i] = xs[i] end return #ys",
    js: "xs.flatMap((x) => [x, x]).length",
  },
  filter: {
    tea: "xs.filter((x) => x != last).len",
    gs: "xs.filter(function (x) { return x != last }).length()",
    lua: "local ys, k = {}, 0 for i = 1, #xs do if xs[i] ~= last then k = k + 1 ys[k] = xs[i] end end return k",
    js: "xs.filter((x) => x !== last).length",
  },
  reduce: {
    tea: "xs.reduce((kept, x) => x) == last",
    gs: "xs.reduce(function (kept, x) { return x }) == last",
    lua: "local kept for i = 1, #xs do kept = xs[i] end return kept == last",
    js: "xs.reduce((kept, x) => x) === last",
  },
  each: {
    tea: "var k = 0; xs.foreach((x) => k += 1); return k",
    gs: "k = 0; xs.each(function (x) { k++ }); return k",
    lua: "local k = 0 for _ in ipairs(xs) do k = k + 1 end return k",
    js: "let k = 0; xs.forEach(() => k++); return k;",
  },
  iter: {
    tea: "var k = 0; for x in xs.iter() { k += 1 } return k",
    lua: "local k = 0 for _ in ipairs(xs) do k = k + 1 end return k",
    js: "let k = 0; for (const x of xs.values()) k++; return k;",
  },
  find: {
    tea: `xs.find(${TEA_IS_LAST}) == last`,
    gs: `xs.find(${GHOST_IS_LAST}) == last`,
    lua: "for i = 1, #xs do if xs[i] == last then return true end end",
    js: `xs.find(${JS_IS_LAST}) === last`,
  },
  findIndex: {
    gs: `xs.findIndex(${GHOST_IS_LAST})`,
    lua: LUA_FIND,
    js: `xs.findIndex(${JS_IS_LAST})`,
  },
  some: {
    gs: `xs.some(${GHOST_IS_LAST})`,
    lua: "for i = 1, #xs do if xs[i] == last then return true end end",
    js: `xs.some(${JS_IS_LAST})`,
  },
  every: {
    gs: "xs.every(function (x) { return x != null })",
    lua: "for i = 1, #xs do if xs[i] == nil then return false end end return true",
    js: "xs.every((x) => x !== null)",
  },
};

export const SORTS = {
  sort: {
    tea: "xs.copy().sort()[n / 2]",
    gs: "xs.sort()[n / 2]",
    lua: `${LUA_COPY} table.sort(ys) return ys[n / 2 + 1]`,
    js: "(typeof last === 'number' ? new Float64Array(xs) : xs.slice()).sort()[n / 2]",
  },
  "sort, comparator": {
    tea: "xs.copy().sort((a, b) => a > b)[n / 2]",
    gs: "xs.sort(function (a, b) { return a > b ? -1 : a < b ? 1 : 0 })[n / 2]",
    lua: `${LUA_COPY} table.sort(ys, function(a, b) return a > b end) return ys[n / 2 + 1]`,
    js: "xs.toSorted((a, b) => (a > b ? -1 : a < b ? 1 : 0))[n / 2]",
  },
};

export const RECORD_SORTS = {
  "sort, by field": {
    tea: "xs.copy().sort((a, b) => a.id < b.id)[n / 2].id",
    gs: "xs.sort(function (a, b) { return a.id - b.id })[n / 2].id",
    lua: `${LUA_COPY} table.sort(ys, function(a, b) return a.id < b.id end) return ys[n / 2 + 1].id`,
    js: "xs.toSorted((a, b) => a.id - b.id)[n / 2].id",
  },
};

// Lua 5.4 writes a whole fraction as "1.0", so these answers do not depend on the exact text.
export const NUMBER_OPERATIONS = {
  join: {
    tea: `xs.join(",").len > n`,
    gs: `xs.join(",").length() > n`,
    lua: `#table.concat(xs, ",") > n`,
    js: `xs.join(",").length > n`,
  },
  toString: {
    tea: "tostring(xs).len > n",
    gs: "xs.toString().length() > n",
    lua: `#("[" .. table.concat(xs, ", ") .. "]") > n`,
    js: "JSON.stringify(xs).length > n",
  },
  "print, parse": {
    tea: "var k = 0; for x in xs { if tonumber(tostring(x)) == x { k += 1 } } return k",
    gs: "k = 0; for (x in xs) { k += x.toString().toNumber() == x ? 1 : 0 } return k",
    lua: "local k = 0 for i = 1, n do if tonumber(tostring(xs[i])) == xs[i] then k = k + 1 end end return k",
    js: "let k = 0; for (const x of xs) if (Number(String(x)) === x) k++; return k;",
  },
};
