// Work that an engine can easily make quadratic. Each is a loop body that runs `n` times, with `i`
// counting from 0, after a set-up. `bytes` and `steps` are what it may take for each pass.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.

/** A set-up, a body, and an expression that must then equal `n`. */
const work = (setUp, body, result) => ({ setUp, body, result });

const chain = (link) => ({
  tea: work(
    `var next = nil; class A { new(x) { self.x = x } function m() {} }`,
    link.tea ?? link,
    "n",
  ),
  ghost: work("next = null class A { constructor(x) { this.x = x } }", link.ghost ?? link, "n"),
  bytes: 400,
});

const keyed = (key) => ({
  tea: work("var m = {}", `m[${key}] = i`, "m.count"),
  ghost: work("m = {}", `m[${key}] = i`, "m.length()"),
  bytes: 400,
});

const distinct = (item) => ({
  ghost: work("xs = []", `xs.push(${item})`, "xs.concat(xs).unique().length()"),
  bytes: 800,
  steps: 200,
});

const sorted = (item) => ({
  tea: work(
    "var xs = []",
    `xs.add(${item})`,
    "xs.copy().sort().len + 0 * xs.sort((a, b) => [a] != [] and a < b).len",
  ),
  ghost: work("xs = []", `xs.push(${item})`, "xs.sort().length()"),
  steps: 400,
});

export const WORKLOADS = {
  "taking a map's first entry": {
    ghost: work(
      "m = {} for (k in 1..n) { m[k * 2] = k }",
      "for (k, v in m) { m.remove(k); break }",
      "n - m.length()",
    ),
    tea: work(
      "var m = {}; for k in 0..n { m[k * 2] = k }",
      "for k, v in m { m.delete(k); break }",
      "n - m.count",
    ),
    bytes: 400,
  },
  "a template that adds a bool and a list": {
    tea: work('var s = ""', 's = "${s}${true}${[nil]}"', "s.len / 9"),
    ghost: work('s = ""', "s = `${s}${true}${[null]}`", "s.length() / 10"),
  },
  "trying an append before making it": {
    tea: work('var s = ""', 'if (s + "word").len > 0 { s = s + "word " }', "s.len / 5"),
    ghost: work('s = ""', 'if ((s + "word").length() > 0) { s = s + "word " }', "s.length() / 5"),
  },
  "adding at the front of a list": {
    tea: work("var xs = []", "xs.insert(i, 0)", "xs.len"),
    ghost: work("xs = []", "xs.unshift(i)", "xs.length()"),
  },
  "adding at both ends of a list": {
    tea: work("var xs = []", "xs.insert(i, 0) xs.add(i)", "xs.len / 2"),
    ghost: work("xs = []", "xs.unshift(i) xs.push(i)", "xs.length() / 2"),
  },
  "turning a queue": {
    tea: work("var xs = [...0..n]", "xs.add(xs[0]) xs.delete(0)", "xs.len"),
    ghost: work("xs = 1..n", "xs.push(xs.shift())", "xs.length()"),
  },
  "turning a queue backwards": {
    tea: work("var xs = [...0..n]", "xs.insert(xs[-1], 0) xs.delete(n)", "xs.len"),
    ghost: work("xs = 1..n", "xs.unshift(xs.pop())", "xs.length()"),
  },
  "extending a list": {
    tea: work("var xs = []", "xs.extend([i])", "xs.len"),
    ghost: work("xs = []", "xs[i] = i", "xs.length()"),
  },
  "storing new objects in an old list": {
    tea: work("var xs = [...0..n]", "xs[i] = [i, i, i]", "xs.len"),
    ghost: work("xs = 1..n", "xs[i] = [i, i, i]", "xs.length()"),
  },
  "adding to a string": {
    tea: work("var s = ''", "s += 'ab'", "s.len / 2"),
    ghost: work('s = ""', 's += "ab"', "s.length() / 2"),
  },
  "adding to a string and measuring it": {
    tea: work("var s = ''", "s += 'é' assert(s[-1] != s[s.len - 2])", "s.len / 2"),
    ghost: work('s = ""', 's += "é" if (s.length() != i + 1) { break }', "s.length()"),
  },
  "adding to a string in a template": {
    tea: work("var s = ''", "s = '${s}${i % 10},'", "s.len / 2"),
    ghost: work('s = ""', "s = `${s}${i % 10},`", "s.length() / 2"),
  },
  "reading each character of a string": {
    tea: work("var s = 'é'.repeat(n), k = 0", "if s[i * 2:i * 2 + 2] == 'é' { k += 1 }", "k"),
    ghost: work('s = "é".repeat(n) k = 0', "if (s[i] == s.charAt(n - 1 - i)) { k++ }", "k"),
  },
  "slicing each character of a string": {
    ghost: work('s = "é".repeat(n) k = 0', 'if (s.slice(i, i + 1) == "é") { k++ }', "k"),
    steps: 100,
  },
  "reading from many strings in turn": {
    ghost: work(
      'texts = (1..40).map(function (k) { return "é".repeat(n / 10 + k) }) k = 0',
      'if (texts[i % 40][(i / 10).floor()] == "é") { k++ }',
      "k",
    ),
  },
  "adding to a string and reading its middle": {
    ghost: work('s = "é"', "s += s[(i / 2).floor()]", "s.length() - 1"),
  },
  "using a buffer as a queue": {
    tea: work("var b = Buffer.new().put('x'.repeat(n))", "b.put('y').skip(1)", "b.len"),
  },
  "adding and removing one key of a large map": {
    tea: work("var m = {} for k in 0..n { m[k] = k }", "m[-1] = i m.delete(-1)", "m.count"),
    ghost: work("m = {} for (k in 1..n) { m[k] = k }", "m[-1] = i m.remove(-1)", "m.length()"),
  },
  "turning a map as a queue": {
    tea: work(
      "var m = {} for k in 0..n { m[k] = k }",
      "for k, v in m { m.delete(k) break } m[n + i] = i",
      "m.count",
    ),
    ghost: work(
      "m = {} for (k in 1..n) { m[k] = k }",
      "m.remove(i + 1) m[n + i + 1] = i",
      "m.length()",
    ),
    bytes: 300,
  },
  "walking a map that was once large": {
    tea: work(
      "var m = {}, seen = 0 for k in 0..n { m[k] = k } for k in 1..n { m.delete(k) }",
      "for k, v in m { seen += m.copy().keys.len }",
      "seen",
    ),
    ghost: work(
      "m = {} seen = 0 for (k in 1..n) { m[k] = k } for (k in 2..n) { m.remove(k) }",
      "for (k, v in m) { seen += m.keys().length() }",
      "seen",
    ),
  },
  "keys that differ in their high bits": keyed("i * 4294967296 * 1048576"),
  "keys that differ in their low bits": keyed("1 + i / 4503599627370496"),
  "keys whose halves are alike": keyed("1 + i / 1048576 + i / 4503599627370496"),
  "keys that differ in the middle": keyed(
    "`aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa${i}aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa`",
  ),
  "fields with ever new names": {
    tea: work("class A { new() {} } var k = 0", "setattr(A.new(), 'f${i}', 1) k += 1", "k"),
    ghost: work('import "ghost:json" k = 0', 'k += json.decode(`{"f${i}": 1}`).length()', "k"),
  },
  "unique of numbers": distinct("i * 4294967296"),
  "unique of strings": distinct("`s${i}`"),
  "unique of lists": distinct("[0, 0, [[i]]]"),
  "unique of mirrored lists": distinct("[i, n - i]"),
  "unique of maps": distinct("{a: i, b: n - i}"),
  "unique of functions": distinct("function () { return i }"),
  "unique of NaN": {
    ghost: work('import "ghost:math" xs = []', "xs.push([math.nan])", "xs.unique().length()"),
    bytes: 400,
  },
  "sorting equal items": sorted("1"),
  "sorting a sawtooth": sorted("i % 1000"),
  "sorting strings with a long prefix": {
    ...sorted("`aaaaaaaaaaaaaaaaaaaaaaaa${n - i}`"),
    bytes: 400,
  },
  "a chain of lists": chain("next = [next]"),
  "a chain of lists with a side branch": chain("next = [[i], next, [i]]"),
  "a chain of maps": chain("next = {next: next}"),
  "a chain of instances": chain({ tea: "next = A.new(next)", ghost: "next = new A(next)" }),
  "a chain of closures": chain({
    tea: "var last = next next = () => last = last",
    ghost: "last = next next = function () { last = last }",
  }),
  "a chain of bound methods": { tea: chain("next = A.new(next).m").tea, bytes: 400 },
  "making classes": {
    tea: work("var k = 0", "class A { new() { k += 1 } } A.new()", "k"),
    ghost: work("k = 0", "class A { constructor() { k += 1 } } new A()", "k"),
    bytes: 0,
  },
  "a chain of subclasses": {
    ghost: work(
      "class A { m() { return 1 } } C = A",
      "class B extends C {} C = B",
      "new C().m() * n",
    ),
    bytes: 2000,
  },
  "compiling and keeping code": {
    tea: work("var fs = []", "fs.add(eval('() => ${i}'))", "fs[-1]() + 1"),
    ghost: work(
      'import "ghost:ghost" fs = []',
      "ghost.execute(`function f${i}() { return ${i} } fs.push(f${i})`)",
      "fs.last()() + 1",
    ),
    bytes: 3000,
    steps: 400,
  },
  "catching errors deep in the stack": {
    tea: work(
      "function deep(d) { if d > 0 { return deep(d - 1) } var k = 0 for j in 0..n { k += pcall(error, 'x')[1].len } return k }",
      "",
      "deep(100000)",
    ),
  },
  "making garbage deep in the stack": {
    tea: work(
      "function deep(d) { if d > 0 { return deep(d - 1) } var k = 0 for j in 0..n * 8 { k += [j].len } return k }",
      "",
      "deep(100000) / 8",
    ),
  },
};
