// A short use of the whole package, for runtimes that have no other test. It throws if any part fails.

function expect(actual, expected) {
  if (actual !== expected) throw new Error(`got ${actual}, expected ${expected}`);
}

/** `wasm` is for `steep-lang/slim`. */
export async function smoke({ run, createSteep }, wasm) {
  const tea = (source, options) => run(source, { language: "tea", wasm, ...options });
  const kindOf = (source, options) => tea(source, options).catch(({ kind }) => kind);
  const twice = (x) => new Promise((resolve) => setTimeout(resolve, 1, x * 2));

  const many = Array.from({ length: 300 }, (_, id) => tea("twice(id)", { globals: { id, twice } }));
  for (const [id, { value }] of (await Promise.all(many)).entries()) expect(value, id * 2);
  expect((await tea("var t = 0\nfor i in 0..3e6 { t += i % 3 }\nprint(t)")).stdout, "3000000\n");
  expect(await kindOf("while {}", { signal: AbortSignal.timeout(50) }), "abort");
  expect(await kindOf("while {}", { limits: { timeMs: 50 } }), "timeout");
  expect(await kindOf('"x".repeat(1e9)'), "memory");

  const globals = { back: () => ghost.call("down") };
  const ghost = await createSteep({ language: "ghost", wasm, globals });
  ghost.eval("function down() { return back() }\nfunction scale(xs) { return xs * 2 }");
  expect(await ghost.callAsync("down").catch(({ kind }) => kind), "depth");
  expect(`${ghost.get("scale")([1, 2])}`, "2,4");
  ghost.dispose();
}
