// An error ends a Ghost program, so each needs a run of its own.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Ghost's templates.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { runGhost } from "./run.js";

// By kind: the source, the message and, if there is one, the help.
const ERRORS = {
  syntax: [
    ["a && b", "unexpected character '&'", "write `and`"],
    ["a || b", "unexpected character '|'", "write `or`"],
    ["x = “a”", "unexpected character '“' (U+201C)"],
    ["x\u00a0= 1", "U+00A0"],
    [Buffer.from('x = "caf\xe9"', "latin1"), "byte 0xE9", "save the file as UTF-8"],
    [Buffer.from("\ufeffx = 1", "utf16le"), "UTF-16"],
    ["x = 'open", "this string is never closed"],
    ["x = `a${1}b", "this template is never closed"],
    ["x = `a${1 2}`", "expected `}`, found `2`"],
    ["/* open *", "this comment is never closed"],
    ["x = .5", "expected an expression, found `.`"],
    ["x = (1", "expected `)`, found the end of the file"],
    ["if (x) { 1", "expected `}`, found the end of the file"],
    ["x = 1 }", "expected an expression, found `}`"],
    [";", "expected an expression, found `;`"],
    ["++x", "expected an expression, found `++`"],
    ["a = b = 1", "found `=`", "assignment is a statement"],
    ["m = {a = 1}", "expected `:`", "a map is `{a: 1}`"],
    ["[1, 2,]", "found `]`", "remove the last comma"],
    ["f(1,)", "found `)`", "remove the last comma"],
    ["2 ** 3", "found `*`", "write `x.pow(y)`"],
    ["1..=3", "found `=`", "includes both ends"],
    ["f = (x) => x", "found `=`", "write `function (x) { return ... }`"],
    ["m.default", "expected a name, found `default`", "a keyword is never a name"],
    ["Cup.new()", "found `new`", "write `new Name()`"],
    ["for x in xs {}", "expected `(`", "write `for (item in items) { ... }`"],
    ["for (i = 0; ; i++) {}", "expected an expression"],
    ["if (x) y", "expected `{`"],
    ["x = while (true) {}", "expected an expression, found `while`"],
    ["f() = 1", "`=` needs a variable, an element or a property"],
    ["(a) = 1", "found `=`"],
    ["1++", "`++` needs a variable"],
    ["class A { f() { this += 1 } }", "`+=` needs a variable"],
    ["[a, [b]] = x", "`=` needs a variable", "a pattern holds plain names only"],
    ["[a, ...b] = x", "`=` needs a variable", "a pattern holds plain names only"],
    ["[a,] = x", "expected a name", "remove the last comma"],
    ["{a: 1} = x", "`=` needs a variable", "a pattern holds plain names only"],
    ["break", "`break` is outside a loop"],
    ["while (true) { f = function () { continue } }", "`continue` is outside a loop"],
    ["switch (1) { default {} case default {} }", "a switch has only one `default`"],
    ["switch (1) { 1 {} }", "expected `case`, `default` or `}`"],
    ["function f(...a, b) {}", "a rest parameter comes last"],
    ["function f(...a = 1) {}", "a rest parameter comes last"],
    ["class A { x = 1 x() {} }", "`x` is both a field and a method"],
    ["trait A { x() {} x = 1 }", "`x` is both a field and a method"],
    ["class A { constructor = 1 }", "a field cannot be named `constructor`"],
    ["class A { return }", "expected a method or a field"],
    ["trait A { use B }", "expected a method or a field"],
    ["import math", "expected `from`"],
    ["import a from b", "expected a path in quotes"],
  ],
  name: [
    ["total = 1 totl", "`totl` is not defined", "did you mean `total`?"],
    ["function f(amount) { return amuont } f(1)", "`amuont`", "did you mean `amount`?"],
    ["f() function f() {}", "`f` is not defined"],
    ["count += 1", "`count` is not defined"],
    ["print(1)", "`print` is not defined", "write `console.log(value)`"],
    ["var x = nil", "`var` is not defined", "write `name = value`"],
    ["json.encode([])", "`json` is not defined", 'add `import "ghost:json"`'],
    ["sqrt(2)", "`sqrt` is not defined", 'add `import { sqrt } from "ghost:math"`'],
    ["warn(2)", "`warn` is not defined", "did you mean `console.warn`?"],
    ["class A { f() { g() } g() {} } new A().f()", "`g`", "did you mean `this.g`?"],
    ["class A { n = 1 f() { return n } } new A().f()", "`n`", "did you mean `this.n`?"],
    ["this", "`this` is outside a method"],
    ["function f() { super.f() } f()", "`super` is outside a method"],
    ["class A { f() { return this } } f = new A().f f()", "no `this`", "`object.method()`"],
    ["class A { f() { this.x = 1 } } f = new A().f f()", "no `this`", "`object.method()`"],
    ["class A { f() { this.toString() } } f = new A().f f()", "no `this`", "`object.method()`"],
    ["class A { f() { super.f() } } new A().f()", "`super` needs a superclass"],
    ["class A { f() { super.f } } new A().f()", "`super` needs a superclass"],
  ],
  type: [
    ['"n" + 1', "cannot use `+` between string and number", "template"],
    ['"ab" * 2', "cannot use `*` between string and number", "`repeat(n)`"],
    ['1 < "2"', "cannot use `<` between number and string", "`toNumber()`"],
    ['"a" - "b"', "cannot use `-` between string and string"],
    ["[1] >= [2]", "cannot use `>=` between list and list"],
    ["null + 1", "cannot use `+` between null and number"],
    ['1 != "1"', "cannot compare number with string", "`toNumber()`"],
    ["x = [1] x == 1", "cannot compare list with number"],
    ["class A {} trait T {} A == T", "cannot compare class with trait"],
    ["x = 1 if (x == true) {}", "cannot compare number with boolean"],
    ["-[1]", "cannot negate a list", "multiply it by -1"],
    ["-null", "cannot negate null"],
    ["1 and true", "`and` needs a boolean, not a number"],
    ['if (false or "x") {}', "`or` needs a boolean, not a string"],
    ["xs = [1] xs++", "`++` needs a number, not a list"],
    ['1.."3"', "`..` needs a number, not a string"],
    ["for (i in null..3) {}", "`..` needs a number, not null"],
    ['for (c in "ab") {}', "cannot loop over a string", '`split("")`'],
    ["for (i in 3) {}", "cannot loop over a number"],
    ["5[0]", "cannot index a number"],
    ["class A {} new A()[0] = 1", "cannot index an instance"],
    ['[1]["0"]', "cannot index a list with a string"],
    ['"ab"[0..1]', "cannot index a string with a list", "`slice(start, end)`"],
    ['"ab"[0] = "c"', "cannot change a string", "build a new one"],
    ["{}[null]", "cannot index a map with null", "a key is"],
    ["{[1]: 2}", "cannot index a map with a list", "a key is"],
    ["{}.has([])", "cannot index a map with a list", "a key is"],
    ['[..."ab"]', "cannot spread a string"],
    ["[a] = {}", "cannot use a list pattern on a map"],
    ["class A {} {a} = new A", "cannot use a map pattern on an instance"],
    ["{length: 1}.length()", "cannot call a number"],
    ["class A {} A()", "cannot call a class", "put `new` before it"],
    ["trait T {} new T", "cannot use `new` on a trait"],
    ["trait T {} class A extends T {}", "cannot extend a trait", "`use`"],
    ["x = 1 class A extends x {}", "cannot extend a number"],
    ["class B {} class A { use B }", "cannot use a class", "`use` takes a trait"],
    ["class B {} class A extends B { f() { super() } } new A().f()", "`super`", "constructor"],
  ],
  argument: [
    ["function f(a, b) {} f(1)", "`f()` takes 2 arguments, not 1"],
    ["function f(a = 1, b) {} f(1)", "`f()` takes 2 arguments, not 1"],
    ["function (a, b = 1) {}()", "the function takes at least 1 argument, not 0"],
    ["class A { constructor(a) {} } new A", "`A.constructor()` takes 1 argument, not 0"],
    ["1.round(1, 2)", "`round(places?: number)` takes at most 1 argument, not 2"],
    ['"a".repeat("2")', "argument 1 of `repeat(count: number)` cannot be a string"],
    ["[1].map(type)", "cannot be a library_function"],
  ],
  index: [
    ["[1][-1] = 0", "cannot store before the start of a list"],
    ['"añb".slice(1, 4)', "the range from 1 to 4 does not fit a length of 3"],
    ['"ab".slice(-1)', "the range from -1 to 2"],
    ['"ab".slice(2, 1)', "the range from 2 to 1"],
  ],
  value: [
    ["1 / 0", "cannot divide by zero"],
    ["zero = 0 5 % zero", "cannot divide by zero"],
    ["1.clamp(2, 1)", "the low end of `clamp` is above the high end"],
    ['"12px".toNumber()', 'cannot read "12px" as a number', "steep:text"],
    ['"é".repeat(50).toNumber()', `cannot read "${"é".repeat(40)}..." as a number`, "steep:text"],
    ['"a".repeat(-1)', "cannot repeat a string a negative number of times"],
    ['"a".padStart(1e18)', "longer than"],
    ['"a".repeat(1e5).replace("", "b".repeat(1e5))', "longer than"],
    ["0..1e300", "longer than"],
    ["[][1e300] = 1", "longer than"],
    ["a = [] a.push(a) b = [] b.push(b) a == b", "contains itself"],
    ['import "ghost:ghost" s = "ghost.execute(s)" ghost.execute(s)', "call depth of 4096"],
  ],
  property: [
    ["[].add(1)", "a list has no method `add`", "write `push("],
    ["[].removeat(1)", "no method `removeat`", "did you mean `removeAt`?"],
    ["[].length", "a list has no property `length`", "it must be called: `length()`"],
    ['"a".upper()', "a string has no method `upper`", "write `toUpperCase()`"],
    ['{}.delete("a")', "a map has no method `delete`", "write `remove(key)`"],
    ["{greet: 1}.gret()", "no method `gret`", "did you mean `greet`?"],
    ["{}.toString()", "a map has no method `toString`"],
    ["null.x", "null has no property `x`"],
    ["[].x = 1", "a list has no writable property `x`"],
    ["console.x = 1", "`console` has no writable property `x`"],
    ["console.log", "`console` has no property `log`", "it must be called"],
    ['import "ghost:math" math.pi()', "`math` has no method `pi`", "it is a property"],
    ["trait T { x = 1 } T.x", "a trait has no property `x`"],
    ["class A { f() {} } A.f()", "a class has no method `f`"],
    ["class A { f = function () {} } new A().f()", "`A` has no method `f`", "it is a field"],
    ["class B {} class A extends B { f() { super.f() } } new A().f()", "`B` has no method `f`"],
  ],
  import: [
    ['import "nowhere"', "cannot find the module `nowhere`", "looked in"],
    ['import "main"', "circular import: `main` is still running"],
    ['import "main.gs"', "cannot find", "leave out the extension"],
    ['import "math"', "cannot find", "did you mean `ghost:math`?"],
    ['import "ghost:maths"', "cannot find", "did you mean `ghost:math`?"],
    ['import "lumen:window"', "`lumen:window` is left out"],
    ['import "other:window"', "cannot find the module `other:window`"],
    ['import { sqr } from "ghost:math"', "no member `sqr`", "did you mean `sqrt`?"],
  ],
  system: [['import "ghost:ghost" ghost.extend("a.so")', "Steep does not load plugins"]],
};

for (const [kind, rows] of Object.entries(ERRORS)) {
  describe(`a Ghost ${kind} error`, () => {
    for (const [source, message, help] of rows) {
      it(JSON.stringify(String(source)), () => {
        const { status, stderr } = runGhost(source);
        const [first] = stderr.split("\n");
        const given = stderr.match(/= help: (.*)/)?.[1];
        assert.equal(status, 1, stderr);
        assert.ok(first.startsWith(`${kind} error: `) && first.includes(message), stderr);
        assert.ok(help ? given?.includes(help) : given === undefined, stderr);
      });
    }
  });
}

describe("a Ghost report", () => {
  it("underlines the token, counting characters, and lists the calls", () => {
    const source = `class Till {
  ring(items) { "é" items.add(1) }
}
${"\n".repeat(6)}function open() { [1].each(function (x) { new Till().ring([]) }) }
console.log("kept")
open()`;
    const { stdout, stderr } = runGhost(source);
    assert.equal(stdout, "kept\n");
    assert.equal(
      stderr,
      `property error: a list has no method \`add\`
 --> main.gs:2:27
  |
2 |   ring(items) { "é" items.add(1) }
  |                           ^^^
  |
  = in Till.ring(), called at main.gs:10:54
  = in function(), called at main.gs:10:23
  = in open(), called at main.gs:12:1
  = help: in Ghost, write \`push(value)\`
`,
    );
  });

  it("has a margin as wide as the line number, whatever the line ends", () => {
    for (const end of ["\n", "\r\n", "\r"]) {
      const { stderr } = runGhost(`\ufeff${`// note${end}`.repeat(10)}null[0]${end}`);
      const lines = ["  --> main.gs:11:5", "   |", "11 | null[0]", "   |     ^"];
      assert.equal(stderr, `type error: cannot index null\n${lines.join("\n")}\n`);
    }
  });

  it("counts the calls past the eighth", () => {
    const { stderr } = runGhost("function f(n) { return 1 / n + f(n - 1) } f(99)");
    assert.equal(stderr.match(/= in f\(\)/g).length, 8);
    assert.ok(stderr.endsWith("  = and 92 more calls\n"), stderr);
  });
});
