// The longest lists, strings and calls, and requests far beyond them.
import { it } from "node:test";
import { FULL_SIZE, MIB, onEveryEngine, PRELUDE } from "./engines.js";

/** Each asks for `N` items or bytes at once. */
const REQUESTS = {
  tea: `"a".repeat(N) | "ab".repeat(N / 2) | "".repeat(N, "a") | [...0..N] | [...0..1..1 / N]
    | [..."ab".repeat(1e5)].fill("a".repeat(N / 1e5)).join()`,
  ghost: `"a".repeat(N) | "a".padStart(N) | 1..N | [][N] = 1 | math.zeros(N) | math.arange(N)
    | math.linspace(0, 1, N) | math.identity(math.floor(math.sqrt(N))) | math.ones(1e5, math.floor(N / 1e5))
    | math.zeros(1e5, 1) + math.zeros(1, math.floor(N / 1e5))`,
};
const IMPORTS = { tea: "import math;", ghost: 'import "ghost:math";' };
const TOO_LARGE = /2147483647|memory limit/i;

onEveryEngine("sizes", ({ language, prints, refuses }) => {
  const prelude = PRELUDE[language] + IMPORTS[language];
  const length = language === "tea" ? ".len" : ".length()";

  for (const request of REQUESTS[language].split(/\s+\| /)) {
    it(`${request} is refused, and never wraps around`, async () => {
      for (const size of [2 ** 31 + 2, 2 ** 32 + 2, 2 ** 53])
        await refuses(prelude + request.replaceAll("N", size), TOO_LARGE);
    });
  }

  const spread = (callee, count) => `${prelude}
    function f(...all) { return all${length} } show(${callee}(...[...1..${count}]))`;
  it("a function takes 100,000 spread arguments", () =>
    prints(spread("f", language === "tea" ? 100_001 : 100_000), 100_000));
  it("a built-in refuses 13 million", () =>
    refuses(spread("math.max", 13e6), /^Stack overflow|^value error/, { memoryBytes: 512 * MIB }));

  it("a value that doubles again and again meets the cap on memory", async () => {
    const declare = language === "tea" ? "var" : "";
    for (const [first, doubled] of [
      ['"ab"', "x + x"],
      ["[1]", "[...x, ...x]"],
    ]) {
      const source = `${declare} x = ${first} while (true) { x = ${doubled} }`;
      await refuses(source, /memory limit/, { memoryBytes: 16 * MIB });
    }
  });

  it("a small value with a vast text meets it too", () => {
    const source = `${prelude} function twice(x, n) { return n == 0 ? x : twice([x, x], n - 1) } show(twice(1, 60))`;
    return refuses(source, /(memory|output) limit/, { memoryBytes: 4 * MIB });
  });

  if (!FULL_SIZE) return;
  const roomy = { memoryBytes: 3500 * MIB };
  it("a string has 2^28 bytes", () =>
    prints(
      `${prelude} show(("ab".repeat(${2 ** 26}) + "cd".repeat(${2 ** 26}))${length})`,
      2 ** 28,
      roomy,
    ));
  it("a list has 2^28 items", () => {
    const list = language === "tea" ? `[...0..${2 ** 28}]` : `(1..${2 ** 28})`;
    return prints(`${prelude} show(${list}${length})`, 2 ** 28, roomy);
  });
  it("a list grows to 2^28 items one at a time", () => {
    const [declare, add] = language === "tea" ? ["var", "add"] : ["", "push"];
    const source = `${prelude} ${declare} xs = [] while (xs${length} < ${2 ** 28}) { xs.${add}(0) } show(xs${length})`;
    return prints(source, 2 ** 28, roomy);
  });
});
