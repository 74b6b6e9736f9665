// Ghost's whole numbers against BigInt, by each way that the engine has to work one out.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { samples } from "../library/steep.js";
import { countingModules, inOneSlice, natively } from "./engines.js";

const fits = (n) => BigInt.asIntN(64, n) === n;
const abs = (n) => (n < 0n ? -n : n);
const ascending = (a, b) => (a < b ? -1 : +(a > b));
const gcd = (a, b) => (b ? gcd(b, a % b) : abs(a));

const EDGES = [0n, 31n, 32n, 52n, 53n, 54n, 62n, 63n]
  .flatMap((bits) => [-1n, 0n, 1n].map((step) => 2n ** bits + step))
  .flatMap((n) => [n, -n])
  .filter(fits);
const anySize = fc
  .tuple(fc.noBias(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)), fc.noBias(fc.bigInt(0n, 62n)))
  .map(([n, shift]) => n >> (shift % 3n ? shift : shift % 11n));
const NUMBERS = [...EDGES, ...samples(anySize, 150)];
const pick = fc.noBias(fc.constantFrom(...NUMBERS));
const PAIRS = samples(fc.tuple(pick, pick), 500).filter(([, b]) => b !== 0n);

const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "%": (a, b) => a % b,
};
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};

/** Past 64 bits, the model goes on with doubles. */
function operate(symbol, a, b) {
  const exact = OPERATORS[symbol](a, b);
  return fits(a) && fits(b) && fits(exact)
    ? exact
    : BigInt(OPERATORS[symbol](Number(a), Number(b)));
}

function show(value) {
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (typeof value !== "bigint" || fits(value)) return String(value);
  return Number(value).toLocaleString("en", { useGrouping: false });
}

/** Each is an expression and the value that it must print. */
const checks = [];
const check = (code, expected) => checks.push([code, show(expected)]);
const forPairs = (code, model) =>
  check(
    `each(function(a, b) { ${code} })`,
    PAIRS.map(([a, b]) => model(a, b)),
  );

const PRIME = 1000000007n;
const SETUP = `import "ghost:math"; import "ghost:json"; import "ghost:date"
  prime = ${PRIME}
  numbers = ${show(NUMBERS)}
  lefts = ${show(PAIRS.map(([a]) => a))}
  rights = ${show(PAIRS.map(([, b]) => b))}
  function each(f) {
    results = []
    for (turn in 1..60) {
      results = []
      for (i, a in lefts) { results.push(f(a, rights[i])) }
    }
    return results
  }
  function count(low, high) { seen = []; for (i in low..high) { seen.push(i) }; return seen }
  function generate(x, m) {
    for (i in 1..50000) { x = (x * 1103515245 + 12345) % 2147483648; y = x * x; x = y % m }
    return [x]
  }`;

for (const symbol of Object.keys(OPERATORS)) {
  const model = (a, b) => operate(symbol, a, b);
  const results = PAIRS.map(([a, b]) => model(a, b));
  forPairs(`return a ${symbol} b`, model);
  forPairs(`return a ${symbol} 1000003`, (a) => model(a, 1000003n));
  forPairs(`return 1000003 ${symbol} b`, (_, b) => model(1000003n, b));
  forPairs(`return ((a * 1025) ${symbol} b) % 9007199254740993`, (a, b) =>
    operate("%", model(operate("*", a, 1025n), b), 9007199254740993n),
  );
  check(`[${PAIRS.map(([a, b]) => `(${a}) ${symbol} (${b})`)}]`, results);
  check(`lefts ${symbol} rights`, results);
  check(`[(lefts + 0) ${symbol} rights][0]`, results);
  check(`lefts.map(function(a, i) { return a ${symbol} rights[i] })`, results);
}
for (const [symbol, model] of Object.entries(COMPARISONS)) {
  forPairs(`return a ${symbol} b`, model);
  forPairs(`if (a ${symbol} a + b % 2) { return true }; return false`, (a, b) =>
    model(a, operate("+", a, b % 2n)),
  );
  forPairs(`if (a ${symbol} 9007199254740993) { return true }; return false`, (a) =>
    model(a, 9007199254740993n),
  );
}
const rest = (a, b, c, m) => operate("%", operate("+", operate("*", a, b), c), m);
const LOW = "a = a % 4294967296; b = b % 4294967296";
const low = (n) => n % 2n ** 32n;
forPairs(`${LOW}; return (a * b + prime) % prime`, (a, b) => rest(low(a), low(b), PRIME, PRIME));
forPairs(`${LOW}; return (7 + a * 1103515245) % (b * 2 + 1)`, (a, b) =>
  rest(low(a), 1103515245n, 7n, low(b) * 2n + 1n),
);
forPairs(`${LOW}; m = b * 2 + 1; return (a * a + b) % m`, (a, b) =>
  rest(low(a), low(a), low(b), low(b) * 2n + 1n),
);
forPairs("return (a * b) % 1000003", (a, b) => rest(a, b, 0n, 1000003n));
forPairs("return -a", (a) => -a);
forPairs("a++; b--; return [a, b]", (a, b) => [operate("+", a, 1n), operate("-", b, 1n)]);
forPairs(
  "return [a.abs(), math.abs(a), a.floor(), math.ceil(a), a.round(), math.round(a, 2)]",
  (a) => [abs(a), abs(a), a, a, a, a],
);
forPairs("return [a.isEven(), math.isOdd(a), a.isNegative(), type(a)]", (a) => [
  a % 2n === 0n,
  a % 2n !== 0n,
  a < 0n,
  "number",
]);
forPairs("return [math.min(a, b), math.maximum(a, b), a.clamp(b, b)]", (a, b) => [
  ...[a, b].sort(ascending),
  b,
]);
forPairs(
  "return [math.sum(a, b), math.product([a, b]), math.square(a), math.gcd(a, b)]",
  (a, b) => [operate("+", a, b), operate("*", a, b), operate("*", a, a), gcd(a, b)],
);
forPairs(
  'return "%d %x %.1f".format(a, a, a)',
  (a) => `${a} ${BigInt.asUintN(64, a).toString(16)} ${a}.0`,
);
forPairs("return [a.toString().toNumber(), json.decode(json.encode([a]))]", (a) => [a, [a]]);
forPairs("m = {}; m[a] = 1; return [m[a + 0], m.has(b), [b, a].indexOf(a + 0)]", (a, b) => [
  1,
  a === b,
  +(a !== b),
]);

const sorted = NUMBERS.toSorted(ascending);
check("numbers.sort()", sorted);
check("numbers.sort(function(a, b) { return a - b })", sorted);
check("math.sort(numbers, true)", sorted.toReversed());
check("numbers.concat(numbers + 0).unique()", [...new Set(NUMBERS)]);
check("[math.min(numbers), math.max(numbers)]", [sorted[0], sorted.at(-1)]);
check("numbers == numbers + 0", true);

// These start as doubles, and pass 2^53 on the way.
const steps = Array.from({ length: 1500 }, (_, i) => BigInt(i + 1));
const scaled = steps.map((n) => n * 7000000000001n);
const total = scaled.reduce((a, b) => a + b);
check("(1..1500) * 7000000000001", scaled);
check("((1..1500) + 0) * 7000000000001", scaled);
check("(1..1500).map(function(n) { return n * 7000000000001 })", scaled);
check("(1..1500).reduce(function(sum, n) { return sum + n * 7000000000001 }, 0)", total);
check("(1..39).reduce(function(product, n) { return product * 3 }, 1)", 3n ** 39n);
check("math.sum((1..1500) * 7000000000001)", total);
check("math.cumulativeSum((1..1500) * 7000000000001).last()", total);
check("math.dot(1..1500, math.full(1500, 7000000000001))", total);

for (const start of [2n ** 53n - 2n, 2n ** 60n, -(2n ** 53n) - 2n, 2n ** 63n - 5n, -(2n ** 63n)]) {
  const range = [0n, 1n, 2n, 3n, 4n].map((step) => start + step);
  check(`[count(${start}, ${start + 4n}), (${start})..(${start + 4n})]`, [range, range]);
  check(`[count(${start + 1n}, ${start}), (${start + 1n})..(${start})]`, [[], []]);
}
check("count(9007199254740000, 9007199254790001).last()", 9007199254790001n);

let state = 42n;
for (let i = 0; i < 50000; i++)
  state = ((state * 1103515245n + 12345n) % 2n ** 31n) ** 2n % 2147483647n;
check("generate(42, 2147483647)", [state]);

for (const [code, expected] of [
  ["math.combinations(66, 33)", "7219428434016265740"],
  ["math.permutations(2000003, 3)", String(2000003n * 2000002n * 2000001n)],
  ["math.lcm(3037000499, -3037000493)", String(3037000499n * 3037000493n)],
  ["[math.isPrime(9223372036854775783), math.isPrime(3037000493 * 3037000453)]", "[true, false]"],
  ["math.randomInt(9007199254740993, 9007199254740993)", "9007199254740993"],
  [
    "math.round([1234567890123456789, -1234567890123456749], -2)",
    "[1234567890123456800, -1234567890123456700]",
  ],
  ["math.remainder([9007199254740993, -9007199254740997], 10)", "[3, 3]"],
  [
    "[math.remainder(9007199254740993, 0.5), math.copySign(9007199254740993, -1)]",
    "[0, -9007199254740993]",
  ],
  ["math.median(9007199254740995, 9007199254740993, 1)", "9007199254740993"],
  ["math.mode(9007199254740992, 9007199254740993, 9007199254740993)", "9007199254740993"],
  ["math.argmax(9007199254740992, 9007199254740993)", "1"],
  [
    "math.arange(9007199254740991, 9007199254740994)",
    "[9007199254740991, 9007199254740992, 9007199254740993]",
  ],
  ["math.full(2, 9007199254740993)", "[9007199254740993, 9007199254740993]"],
  ["math.transpose([[9007199254740993, 1]])", "[[9007199254740993], [1]]"],
  ["math.dot([[9007199254740993, 1]], [[2], [1]])", "[[18014398509481987]]"],
  ["math.trace([[9007199254740993, 0], [0, 2]])", "9007199254740995"],
  ["math.determinant([[9007199254740993, 0], [0, 1]])", "9007199254740992"],
  ["math.cross([3037000499, 1], [1, 3037000499])", "9223372030926249000"],
  [
    "[9007199254740993 / 1, 9007199254740993 + 0.5, 9007199254740993 % 1e19]",
    "[9007199254740992, 9007199254740992, 9007199254740993]",
  ],
  [
    "[[1][9007199254740993], 9007199254740993.0, 6e23 * 2]",
    "[null, 9007199254740992, 1200000000000000000000000]",
  ],
  [
    '"%d %d %x %d".format(1e20, -1e19, 1e20, math.infinity)',
    "100000000000000000000 -10000000000000000000 56bc75e2d63100000 inf",
  ],
  ['date.toUnixNano(date.parseISO("2024-01-01T00:00:00.123456789Z"))', "1704067200123456789"],
])
  check(code, expected);

const chunks = [SETUP, ...checks.map(([code]) => `console.log(${code})`)].map((code) => ({
  steps: Infinity,
  code: code.replaceAll(/\n\s*/g, "; ").replaceAll("{;", "{"),
}));

function verify([setup, ...outputs]) {
  assert.equal(setup, "");
  for (const [at, [code, expected]] of checks.entries()) {
    const items = outputs[at].trimEnd().split(", ");
    const wanted = expected.split(", ");
    const place = wanted.findIndex((item, index) => item !== items[index]);
    assert.equal(
      items[place],
      wanted[place],
      `${code.slice(0, 120)}, item ${place}: ${items[place]}, not ${wanted[place]}`,
    );
  }
}

describe("Ghost's whole numbers are those of BigInt", () => {
  it("natively", () => verify(natively("ghost", chunks)));
  it("with no optimisation", () => verify(natively("ghost", chunks, { STEEP_OPTIMIZE: 0 })));
  it("while the collector is stressed", () =>
    verify(natively("ghost", chunks, { STEEP_STRESS: 200 })));
  it("in wasm, in hot code too", async () => {
    assert.ok(await countingModules(async () => verify(await inOneSlice("ghost", chunks))));
  });
});
