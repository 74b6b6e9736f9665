// The functions of the steep: modules, each beside the same job in JavaScript and Lua.
//
// A job is its call in Steep, the job with JavaScript's array methods and Map, and the job as the
// loop that a Lua programmer would write. In the first, `x => ...` is a callback and `#(...)` a size.

/** `xs` has `n` records, `ns` their ids, `ps` their prices, and `few` every third id. */
const ROW = "{id: seed, city: cities[seed % 16], price: (seed % 100000) / 100}";
const CITIES = Array.from({ length: 16 }, (_, index) => `"city ${index}"`).join(", ");
const NEXT = "seed = (seed * 16807) % 2147483647";

export const DATA = {
  tea: `const cities = [${CITIES}], xs = [], ns = [], ps = [], few = [], rising = []; var seed = 1
    for i in 0..n { ${NEXT}; xs.add(${ROW}); ns.add(seed); rising.add(i * 2e9 / n); ps.add(xs[i].price); if i % 3 == 0 { few.add(seed) } }`,
  gs: `cities = [${CITIES}]; xs = []; ns = []; ps = []; few = []; rising = []; seed = 1
    for (i in 0..n - 1) { ${NEXT}; xs.push(${ROW}); ns.push(seed); rising.push(i * 2e9 / n); ps.push(xs[i].price); if (i % 3 == 0) { few.push(seed) } }`,
  js: `const cities = [${CITIES}], xs = [], ns = [], ps = [], few = [], rising = []; let seed = 1;
    for (let i = 0; i < n; i++) { ${NEXT}; xs.push(${ROW}); ns.push(seed); rising.push(i * 2e9 / n); ps.push(xs[i].price); if (i % 3 === 0) few.push(seed); }`,
  lua: `local cities, xs, ns, ps, few, rising, seed = {${CITIES}}, {}, {}, {}, {}, {}, 1
    for i = 1, n do
      ${NEXT}; xs[i] = {id = seed, city = cities[seed % 16 + 1], price = (seed % 100000) / 100}
      ns[i] = seed; rising[i] = (i - 1) * 2e9 / n; ps[i] = xs[i].price; if i % 3 == 1 then few[#few + 1] = seed end
    end`,
};

const each = (list, body) => `for i = 1, #${list} do local x = ${list}[i] ${body} end`;
const collect = (list, test, item = "x") =>
  `local out, k = {}, 0 ${each(list, `if ${test} then k = k + 1 out[k] = ${item} end`)}`;
const LUA_SET = `local set = {} ${each("few", "set[x] = true")}`;
const luaSorted = (less) =>
  `local out = {} ${each("xs", "out[i] = x")} table.sort(out, function(a, b) return ${less} end)`;

export const LIST_JOBS = {
  "sum, whole numbers": [
    "sum(ns)",
    "ns.reduce((t, x) => t + x, 0)",
    `local t = 0 ${each("ns", "t = t + x")} return t`,
  ],
  "sum by key": [
    "sum(xs, x => x.price)",
    "xs.reduce((t, x) => t + x.price, 0)",
    `local t = 0 ${each("xs", "t = t + x.price")} return t`,
  ],
  "mean, fractions": [
    "mean(ps)",
    "ps.reduce((t, x) => t + x, 0) / n",
    `local t = 0 ${each("ps", "t = t + x")} return t / n`,
  ],
  min: [
    "min(ns)",
    "ns.reduce((m, x) => (x < m ? x : m))",
    `local m = ns[1] ${each("ns", "if x < m then m = x end")} return m`,
  ],
  "max by key": [
    "max(xs, x => x.price).id",
    "xs.reduce((m, x) => (x.price > m.price ? x : m)).id",
    `local m = xs[1] ${each("xs", "if x.price > m.price then m = x end")} return m.id`,
  ],
  sortBy: [
    "sortBy(xs, x => x.price)[500].price",
    "xs.toSorted((a, b) => a.price - b.price)[500].price",
    `${luaSorted("a.price < b.price")} return out[501].price`,
  ],
  "sortBy, two keys": [
    "sortBy(xs, x => [x.city, x.id])[500].id",
    "xs.toSorted((a, b) => (a.city < b.city ? -1 : a.city > b.city ? 1 : a.id - b.id))[500].id",
    `${luaSorted("a.city < b.city or (a.city == b.city and a.id < b.id)")} return out[501].id`,
  ],
  top: [
    "top(xs, 10, x => x.id)[9].id",
    "xs.toSorted((a, b) => b.id - a.id).slice(0, 10)[9].id",
    `${luaSorted("a.id > b.id")} return out[10].id`,
  ],
  groupBy: [
    '#(groupBy(xs, x => x.city)["city 3"])',
    `const m = new Map(); for (const x of xs) { const g = m.get(x.city); if (g) g.push(x); else m.set(x.city, [x]); }
      return m.get("city 3").length;`,
    `local m = {} ${each("xs", "local g = m[x.city] if g then g[#g + 1] = x else m[x.city] = {x} end")} return #m["city 3"]`,
  ],
  countBy: [
    'countBy(xs, x => x.city)["city 3"]',
    'const m = new Map(); for (const x of xs) m.set(x.city, (m.get(x.city) ?? 0) + 1); return m.get("city 3");',
    `local m = {} ${each("xs", "m[x.city] = (m[x.city] or 0) + 1")} return m["city 3"]`,
  ],
  indexBy: [
    "indexBy(xs, x => x.id)[16807].price",
    "const m = new Map(); for (const x of xs) m.set(x.id, x); return m.get(16807).price;",
    `local m = {} ${each("xs", "m[x.id] = x")} return m[16807].price`,
  ],
  partition: [
    "#(partition(xs, x => x.price < 500)[1])",
    "[xs.filter((x) => x.price < 500), xs.filter((x) => !(x.price < 500))][1].length",
    `local a, b = {}, {} ${each("xs", "if x.price < 500 then a[#a + 1] = x else b[#b + 1] = x end")} return #b`,
  ],
  unique: [
    "#(unique(ps))",
    "[...new Set(ps)].length",
    `local seen = {} ${collect("ps", "not seen[x]", "x seen[x] = true")} return k`,
  ],
  intersect: [
    "#(intersect(ns, few))",
    "const set = new Set(few); return ns.filter((x) => set.has(x)).length;",
    `${LUA_SET} ${collect("ns", "set[x]")} return k`,
  ],
  without: [
    "#(without(ns, few))",
    "const set = new Set(few); return ns.filter((x) => !set.has(x)).length;",
    `${LUA_SET} ${collect("ns", "not set[x]")} return k`,
  ],
  zip: [
    "zip(ns, ps)[500][1]",
    "ns.map((x, i) => [x, ps[i]])[500][1]",
    `local out = {} ${each("ns", "out[i] = {x, ps[i]}")} return out[501][2]`,
  ],
  enumerate: [
    "enumerate(xs)[500][0]",
    "xs.map((x, i) => [i, x])[500][0]",
    `local out = {} ${each("xs", "out[i] = {i - 1, x}")} return out[501][1]`,
  ],
  "take, drop": [
    "#(take(ps, n / 2)) + #(drop(ps, n / 2))",
    "ps.slice(0, n / 2).length + ps.slice(n / 2).length",
    "local a, b, h = {}, {}, math.floor(n / 2) for i = 1, h do a[i] = ps[i] b[i] = ps[h + i] end return #a + #b",
  ],
  "takeWhile, dropWhile": [
    "#(takeWhile(ns, x => x != seed)) + #(dropWhile(ns, x => x != seed))",
    "ns.slice(0, ns.findIndex((x) => x === seed)).length + ns.slice(ns.findIndex((x) => x === seed)).length",
    `local a, b = {}, {} ${each("ns", "if x == seed then break end a[i] = x")}
      ${each("ns", "if x == seed then for j = i, n do b[j - i + 1] = ns[j] end break end")} return #a + #b`,
  ],
  chunk: [
    "#(chunk(ps, 10))",
    "Array.from({ length: n / 10 }, (_, i) => ps.slice(i * 10, i * 10 + 10)).length",
    "local out = {} for i = 0, n - 1, 10 do local c = {} for j = 1, 10 do c[j] = ps[i + j] end out[#out + 1] = c end return #out",
  ],
  windows: [
    "#(windows(ps, 3))",
    "ps.slice(2).map((_, i) => ps.slice(i, i + 3)).length",
    "local out = {} for i = 1, n - 2 do out[i] = {ps[i], ps[i + 1], ps[i + 2]} end return #out",
  ],
  fold: [
    "fold(ps, 0, (t, x) => t + x * x)",
    "ps.reduce((t, x) => t + x * x, 0)",
    `local t = 0 ${each("ps", "t = t + x * x")} return t`,
  ],
  scan: [
    "scan(ps, 0, (t, x) => t + x)[500]",
    "let t = 0; return ps.map((x) => (t += x))[500];",
    `local out, t = {}, 0 ${each("ps", "t = t + x out[i] = t")} return out[501]`,
  ],
  flatMap: [
    "#(flatMap(ps, x => [x, x + 1]))",
    "ps.flatMap((x) => [x, x + 1]).length",
    `local out = {} ${each("ps", "out[2 * i - 1] = x out[2 * i] = x + 1")} return #out`,
  ],
  some: [
    "some(ps, x => x > 1000)",
    "ps.some((x) => x > 1000)",
    `${each("ps", "if x > 1000 then return true end")} return false`,
  ],
  every: [
    "every(xs, x => x.price < 1000)",
    "xs.every((x) => x.price < 1000)",
    `${each("xs", "if x.price >= 1000 then return false end")} return true`,
  ],
  findIndex: [
    "findIndex(ns, x => x == seed)",
    "ns.findIndex((x) => x === seed)",
    `${each("ns", "if x == seed then return i - 1 end")} return -1`,
  ],
  // Neither peer has a binary search, so each has one written out. `rising` is sorted.
  "search, for each item": [
    "sum(ns.map(function (x) { return search(rising, x) }))",
    `return ns.reduce((t, x) => { let low = 0, high = n;
      while (low < high) { const mid = (low + high) >> 1; if (rising[mid] < x) low = mid + 1; else high = mid; }
      return t + low; }, 0);`,
    `local t = 0 ${each(
      "ns",
      `local low, high = 0, n while low < high do local mid = math.floor((low + high) / 2)
      if rising[mid + 1] < x then low = mid + 1 else high = mid end end t = t + low`,
    )} return t`,
  ],
  filled: [
    "#(filled(n, 0.5))",
    "new Array(n).fill(0.5).length",
    "local out = {} for i = 1, n do out[i] = 0.5 end return #out",
  ],
  generate: [
    "generate(n, x => x * x + 1)[500]",
    "Array.from({ length: n }, (_, x) => x * x + 1)[500]",
    "local out = {} for x = 0, n - 1 do out[x + 1] = x * x + 1 end return out[501]",
  ],
};

/** `records` and `numbers` are the JSON of `xs` and `ps`. Lua has no JSON. */
export const JSON_JOBS = {
  "decode records": ["decode(records)[500].id", "JSON.parse(records)[500].id"],
  "decode numbers": ["decode(numbers)[500]", "JSON.parse(numbers)[500]"],
  "encode records": ["#(encode(xs))", "JSON.stringify(xs).length"],
  "encode numbers": ["#(encode(ps))", "JSON.stringify(ps).length"],
};

/** `records` stands in for a log. */
export const TEXT_JOBS = {
  matchAll: [
    '#(matchAll(records, "([a-z]+) ([0-9]+)"))',
    "[...records.matchAll(/([a-z]+) ([0-9]+)/g)].length",
  ],
  replace: [
    '#(replace(records, "city ([0-9]+)", "$1"))',
    'records.replace(/city ([0-9]+)/g, "$1").length',
  ],
  split: ['#(split(numbers, "[,.]"))', "numbers.split(/[,.]/).length"],
};

export const TEXTS = {
  tea: `${DATA.tea}\nconst records = encode(xs), numbers = encode(ps)`,
  gs: `${DATA.gs}\nrecords = encode(xs); numbers = encode(ps)`,
  js: `${DATA.js}\nconst records = JSON.stringify(xs), numbers = JSON.stringify(ps);`,
};
