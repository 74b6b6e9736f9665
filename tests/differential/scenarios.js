// Written programs for hot code, each aimed at what a generator would seldom hit upon.
import { dialects } from "./dialects.js";
import { sharedForms } from "./forms.js";

const lines = (...codes) =>
  codes.map((code) => ({ steps: Infinity, code: code.replace(/\s*\n\s*/g, " ") }));
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("; ");

/** Each operation is made hot on small numbers, and then meets every pair of awkward values. */
function edges(language, operations, values, attempt) {
  const { header, declare, print, append, nil } = dialects[language];
  const { extreme, constant } = sharedForms(dialects[language]);
  const all = [...extreme, ...constant, "31", "32", "(-0.5)", "4294967295", ...values];
  const tests = operations.map(
    (operation) => `function f(a, b) { return ${operation} };
      for (${declare}i = 0; i < 80000; i += 1) { f(i % 3, 2) }; ${declare}results = [];
      for (${declare}a in values) { for (${declare}b in values) { results.${append}(${attempt}) } };
      ${print}(results); ${nil}`,
  );
  const inDialect = (code) => (declare ? code.replace(/for \((var .*?)\) \{/g, "for $1 {") : code);
  return lines(
    `${header}; ${declare}values = [${all}]; ${declare}xs = [5, 6, 7]`,
    ...tests.map(inDialect),
  );
}

const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="].flatMap((operator) => [
  `a ${operator} b`,
  `(a ${operator} b ? 1 : 2)`,
  `(!(1 ${operator} a - b) ? 1 : 2)`,
]);
const ARITHMETIC = [
  ...["a + b", "a - b", "-(a * b)", "3 - a", "a % 7", "a % -0.5", "a / 3", "(a ? 1 : 2)", "!a"],
  ...[
    "math.min(a, b)",
    "math.max(a - a, b, 0)",
    "math.floor(a)",
    "math.abs(a * b)",
    "math.round(a)",
  ],
  "xs[a]",
];

const tea = {
  "awkward operands": edges(
    "tea",
    [
      ...COMPARISONS,
      ...ARITHMETIC,
      ...["/", "%", "&", "^", "<<", ">>"].map((operator) => `a ${operator} b`),
      ...["a % 0", "a / 0", "7 / a", "a ** 2", "~a", "math.sqrt(a)", '"tea"[a]', "a in [b, 1]"],
      ...["xs[a] = b", "xs[a:b]", '"pu-erh"[a:]', "(a == 2 ? [1] : a)[0:b]"],
      ...["(a == nil or b == true)", '(b == "pu" ? a : b)', "(a - b or 5)"],
    ],
    ["nil", "true", '"pu"', '""', "[]", "[1]", "{}"],
    `pcall(f, a, b).map((x) => typeof(x) == "number" and x == x ? "%.17g".format(x) : x)`,
  ),
  "awkward arguments for built-ins": edges(
    "tea",
    [
      "xs.index(a)",
      "xs.copy().insert(b, a)",
      `tostring(a) + "\${b}"`,
      "xs[a:b]",
      "xs[a - b]",
      "{[1]: 2}.get(a, b)",
    ],
    ["nil", "true", '"pu"', "[1]"],
    "pcall(f, a, b)",
  ),
  "awkward keys and clamps": edges(
    "tea",
    [
      "{[0]: 5, pu: 6}[a]",
      "[a in {[1]: 2}, {[2]: 3}.contains(b), {pu: 1}.get(a)]",
      "((m) => [m[a] = b, m[a] = m.get(a, 7), m.count])({[1]: 2})",
      "[b, 1].contains(a)",
      '"t\\xE9a".byte(a)',
      "math.clamp(a, 0, b)",
      "math.clamp(1, a, b)",
    ],
    ["nil", "true", '"pu"', '"pu".repeat(200)', "[1]"],
    `pcall(f, a, b).map((x) => typeof(x) == "number" and x == x ? "%.17g".format(x) : x)`,
  ),
  "a map that changes between its lookups": lines(`var m = {}, total = 0, old = {};
    for i in 0..90000 {
      const key = "k\${i % 700}"; total += m.get(key, 3);
      if i % 5 == 0 and key in m { m.delete(key) }; if i % 9001 == 0 { m.clear() };
      m[key] = m.get(key, 0) + 1; total += m[key]; old[i % 50] = [i]; total += old.get(7, [0])[0]
    }; print(total, m.count)`),
  "letters that grow into words": lines(`const letters = ["a", "m", "z", "\\xC8"]; var total = 0;
    function rank(a, b) { return (a < b ? 1 : 0) + (a >= "m" ? 2 : 0) + (letters.contains(a) ? 4 : 0) };
    for i in 0..90000 { total += rank(letters[i % 4], letters[i % 3]) };
    print(total, rank("mm", "m"), rank("", "a"), rank("a", "ab"), pcall(rank, 1, "a"))`),
  "errors that stop at an inlined pcall": lines(
    `var total = 0, last = nil;
    function deep(n) { return n ? deep(n - 1) + 1 : error([n]) };
    function risky(i, seen) { seen[0] = i;
      if i % 50 == 1 { error("odd") }; if i % 700 == 2 { return nil + 1 }; return i % 900 == 3 ? deep(9) : i };
    function guarded(i) { var seen = [0], count = 0;
      const ok, value = pcall(function () { count += 1; return pcall(risky, i, seen)[1] + 1 });
      if !ok { last = value }; return (ok ? value : 7) + seen[0] + count };
    for i in 0..60000 { total += guarded(i) }; print(total, last)`,
    "for i in 0..60000 { risky(i == 59000 ? 1 : 4, [0]) }",
  ),
  "lists that are made only to be compared": lines(`var total = 0, xs = [];
    function f(x, y, goal) { var kept = [y * 1, x]; const known = [1, 2]; xs = known;
      return ([x * 1, y * 1] == goal ? 1 : 0) + (goal != [x * 1, y] ? 2 : 0) + (kept == goal ? kept[0] : 4) +
        ([1, 2, 3, 4, x * 1] == goal ? 8 : 0) + ([x * 1] == known ? 16 : 0) + ([x * 1, 2] == known ? 32 : 0) };
    const goals = [[1, 2], [0, 0], [1, 2, 3, 4, 1], [1], [], [nil, 2], [1, "2"], [0 / 0, 1], [-0, [0]]];
    for i in 0..90000 { total += f(i % 3, i % 4, goals[i % (i < 70000 ? 4 : 9)]) };
    print(total, f(0 / 0, 1, goals[7]), f(1, 2, "12"), f(1, 2, {}))`),
  "omitted arguments": lines(`function f(a, b = 2, c = a + b) { return a * b + c }; var total = 0;
    for i in 0..200000 { total += f(i) + f(i, 1) + f(i, 1, 0) }; print(total);
    class K { new(x = 1) { self.x = x } function by(k = 3) { return self.x * k } twice { return self.by(2) } };
    for i in 0..200000 { total += K.new().by() + K.new(i).twice + [f][0](i) }; print(total);
    function g() { return f(1) }; for i in 0..200000 { g() }; f = (a, b) => 0; print(pcall(g))`),
  "more built-ins than one module imports": lines(`import math; import utf8; var total = 0;
    for i in 0..40000 { const s = " Pu \${i} ", xs = [i, 2, 1], m = {[i]: s};
      total += s.upper().lower().strip().reverse().repeat(2).replace("u", "").split(" ").join("").len;
      total += s.find("P") + s.count("u") + s.byte(1) + utf8.len(s) + tonumber(tostring(i));
      total += xs.copy().sort().reverse().extend(xs).insert(0, 1).remove(2).flat().fill(1).count(1);
      total += m.copy().update(m).delete(i).clear().count + m.get(i).len + xs.index(1) + typeof(m).len;
      if s.startswith(" P") and s.endswith(" ") and xs.contains(2) and m.contains(i) { total += math.atan2(0, 1) } };
    print(total);
    function again() { var total = 0;
    for i in 0..40000 { const s = " Pu \${i} ", xs = [i, 2, 1], m = {[i]: s};
      total += s.upper().lower().strip().reverse().repeat(2).replace("u", "").split(" ").join("").len;
      total += s.find("P") + s.count("u") + s.byte(1) + utf8.len(s) + tonumber(tostring(i));
      total += xs.copy().sort().reverse().extend(xs).insert(0, 1).remove(2).flat().fill(1).count(1);
      total += m.copy().update(m).delete(i).clear().count + m.get(i).len + xs.index(1) + typeof(m).len;
      if s.startswith(" P") and s.endswith(" ") and xs.contains(2) and m.contains(i) { total += math.atan2(0, 1) } };
    return total }; print(again())`),
  "loops over everything but lists": lines(`var m = {}; for i in 0..100 { m["k\${i}"] = i };
    function walk(all) { var t = 0; for x in all { t += tostring(x).len }; return t };
    var r = 0..100, s = "pu-erh", total = 0;
    for i in 0..3000 { total += walk([m, r, s, s.iter(), [i]][i % 5]); for k, v in m { m[k] = v + 1 } };
    print(total, m.k7)`),
  "iter methods that change their answer": lines(`var total = 0, answer = nil;
    class Count { new(n) { self.n = n } function iter() { var at = 0; return answer or () => at < self.n ? at += 1 : nil } };
    class Inner { new() { self.items = [1, 2] } function iter() { return self.items.iter() } };
    function walk(all) { var t = 0; for x in all { t += x }; return t };
    for i in 0..60000 { total += walk(Count.new(i % 4)) };
    for odd in [[1], 7, "text", Count.new(1), () => nil] { answer = odd; print(pcall(walk, Count.new(2))) };
    answer = nil; const others = [Count.new(3), Inner.new(), [4], 0..3];
    for i in 0..90000 { total += walk(others[i % 4]);
      if i == 80000 { function Count:iter() { return [9].iter() } } };
    print(total, pcall(walk, Count), pcall(walk, nil))`),
  "classes and functions that die young": lines(`var total = 0;
    function use(o, f) { return o.get() + o.x + f(o.x) };
    for round in 0..40 {
      class K { new(x) { if round % 2 { self.pad = 0 }; self.x = x } function get() { return round } };
      var f = eval("(x) => x * " + tostring(round));
      for i in 0..3000 { total += use(K.new(i), f) };
      gc()
    }; print(total)`),
  "members that change under a running caller": lines(`var total = 0;
    class P { new() { self.x = 1 } function m(i) { return 1 } static s() { return 1 } };
    function change(i) {
      if i == 30000 { function P:m(j) { return 2 } };
      if i == 60000 { function List:add(x) { return [x, x] } };
      if i == 90000 { class E { new() {} operator == (a, b) { return true } }; P = E };
      return 0
    };
    function run(p) {
      for i in 0..120000 { total += p.m(i) + change(i) + p.m(i) + [].add(i).len + (P.new() == nil ? 9 : 0) }
    };
    run(P.new()); print(total)`),
  "new objects that only old ones refer to": lines(`var total = 0, kept = [0];
    function churn(rounds) {
      var record = {item: [0]}, items = [[0]], queue = [[0]], cell = [0];
      var swap = function (n) { cell = [n] };
      for i in 1..rounds {
        if i % 9000 == 0 { record.item = [i]; items[0] = [i]; queue.add([i]); kept = [i]; swap(i) };
        var litter = [[-1], [-2], [-3]];
        total += record.item[0] + items[0][0] + queue[-1][0] + kept[0] + cell[0]
      }
    };
    for round in 0..3 { churn(100000) }; print(total)`),
  "errors caught at every depth": lines(`var total = 0;
    function down(n, i) { if n == 0 { return i % 1000 == 999 ? nil + 1 : 1 }; return down(n - 1, i) + 1 };
    for i in 0..5000 { var ok, value = pcall(down, i % 450, i); total += ok ? value : 1e6 };
    function forever(n) { return forever(n + 1) + 1 };
    print(total, pcall(forever, 0), pcall(forever, 0))`),
  "recursion through built-ins": lines(`
    function through(n) { return n == 0 ? 0 : [n].map((x) => through(x - 1) + 1)[0] };
    class T { new(n) { self.n = n } function tostring() { return self.n ? "\${T.new(self.n - 1)}" : "end" } };
    var total = 0; for i in 0..300 { total += through(i * 5) + tostring(T.new(i)).len }; print(total)`),
  "loops of every form at the top level": lines(`var total = 0, other = 0;
    function peek() { other += total % 3; total += 1; return other };
    for a in 0..300 { var b = 0;
      do { b += 1; if b % 3 == 0 { continue }; for c in [1, 2, 3] { if c == b { break }; total += c } } while b < 50;
      while { b -= 1; if b < 0 { break }; if a > 250 { other += peek() % 2 } }
    };
    for var i = 0; i < 90000; i += 1 { switch i % 4 { case 0 { continue } case 1 { total += 1 } default { other -= 1 } } };
    for i in 0.5..50000 { total += i }; for k, v in {a: 1, b: 2} { for i in 0..40000 { total += v } };
    print(total, other)`),
};

const ghost = {
  "awkward operands": edges(
    "ghost",
    [
      ...COMPARISONS,
      ...ARITHMETIC.filter((operation) => operation !== "!a"),
      ...["(b == 0 ? 0 : a / b)", "(b == 0 ? 0 : a % b)", "a.floor()", "a.abs()"],
      ...["[a.isEven(), (a % 5).isOdd()]", "(b >= 0 ? a.clamp(0, b) : 0)"],
    ],
    [],
    `[f(a, b)].map(function (x) { return type(x) == "number" ? [x, math.atan2(x, -1) > 0] : x })`,
  ),
  "characters that turn out to be long or missing": lines(`total = 0;
    function pick(text, at) { return text.charAt(at) };
    for (i in 1..90000) { if (pick("pu-erh", i % 6) == "e") { total++ } };
    console.log(total, pick("thé vert", 3), pick("tea", 3), pick("tea", -1), pick("tea", 1.5))`),
  "lists that are made only to be compared": lines(`total = 0;
    function f(x, y, goal) { same = [x * 1, y * 1] == goal; return (same ? 1 : 0) + (goal != [x * 1, y] ? 2 : 0) };
    goals = [[1, 2], [0, 0], [1], [], [null, 2], [1, "2"], [1, 9007199254740993]];
    for (i = 0; i < 90000; i++) { total += f(i % 3, i % 4, goals[i % (i < 70000 ? 3 : 7)]) };
    console.log(total, f(1, 9007199254740993, goals[6]), f(1, 9007199254740992, goals[6]))`),
  "a map that is written while it is walked": lines(`m = {}; total = 0;
    for (i in 1..40) { m[i * 3] = i };
    for (round in 1..3000) { for (k, v in m) { m[120] = m[120] + 1; total += v + m.get(k + 1, 1) } };
    console.log(total, m[120], m[5], m[true])`),
  "classes that die young": lines(`total = 0;
    function use_it(o) { return o.get() + o.x };
    for (round in 1..40) {
      class K { constructor(x) { if (round % 2 == 0) { this.pad = 0 }; this.x = x } get() { return round } };
      for (i in 1..3000) { total += use_it(new K(i)) + (1..200).length() }
    }; console.log(total)`),
  "a local that becomes a top-level variable": lines(
    "function f(n) { for (i in 1..n) { late = i; late += 1 }; return n }; console.log(f(90000))",
    "late = 0; f(90000); console.log(late)",
  ),
  "a loop that changes its counter and its end": lines(
    `function f(change) { end = 90000; count = 0;
      for (i = 0; i < end; i++) { count++; if (count == 80000) { i = change; end -= 0.5 } }; return count };
    console.log(f(70000.25), f(1e300))`,
    'console.log(f("text"))',
    "console.log(f([1]))",
  ),
};

for (const [language, scenarios] of Object.entries({ tea, ghost })) {
  const { declare, print, countedLoops } = dialects[language];
  const loop = (end, body) => `${countedLoops[0]("i", end)} { ${body} }`;
  scenarios["more callees and code than one module holds"] = lines(`${declare}total = 0;
    ${many(40, (n) => `function f${n}(x) { return ${n ? `f${n - 1}(x)` : "x"} + ${n} }`)};
    function long(x) { ${many(1500, (n) => `x = (x * 3 + ${n}) % 1009`)}; ${loop(9, "x += 1")}; return x };
    function wide() { ${loop(30000, "total += f39(i)")}; ${loop(900, "total += long(i)")} };
    wide(); ${loop(
      900,
      many(1500, () => "total = total % 1009 + i"),
    )}; ${print}(total)`);
}

export const scenarios = { tea, ghost };
