// Writes programs that time one operation, leaving out the making of its input.
//
// An operation gives, for each language that has it, an expression or a function body. Its result
// is the answer that the engines must agree on, and it leaves its input the size that it was.

const everywhere = (code) => ({ tea: code, gs: code, lua: code, js: code });

// Item `i` of `n`; `seed` is a random whole number that never repeats.
const ITEMS = {
  numbers: everywhere("seed"),
  fractions: everywhere("seed / 8"),
  sorted: everywhere("i"),
  reversed: everywhere("n - i"),
  "few values": everywhere("seed % 8"),
  strings: { ...everywhere(`\`item\${seed}\``), lua: `"item" .. seed` },
  records: { ...everywhere("{id: seed, rank: i % 10}"), lua: "{ id = seed, rank = i % 10 }" },
};

/** Sets up the list `xs` and its `last` item. */
export function listOf(kind) {
  const item = ITEMS[kind];
  const next = "seed = (seed * 16807) % 2147483647";
  return {
    tea: `var xs = [], seed = 1; for i in 0..n { ${next}; xs.add(${item.tea}) } const last = xs[-1]`,
    gs: `xs = []; seed = 1; for (i in 0..n - 1) { ${next}; xs.push(${item.gs}) } last = xs.last()`,
    lua: `local xs, seed = {}, 1
      for i = 0, n - 1 do ${next}; xs[i + 1] = ${item.lua} end
      local last = xs[n]`,
    js: `const xs = []; let seed = 1;
      for (let i = 0; i < n; i++) { ${next}; xs.push(${item.js}); }
      const last = xs[n - 1];`,
  };
}

/** Also sets up the map `m`, from each item of `xs` to 1. */
export function mapOf(kind) {
  const list = listOf(kind);
  return {
    tea: `${list.tea}\nconst m = {}; for x in xs { m[x] = 1 }`,
    gs: `${list.gs}\nm = {}; for (x in xs) { m[x] = 1 }`,
    lua: `${list.lua}\nlocal m = {}; for i = 1, n do m[xs[i]] = 1 end`,
    js: `${list.js}\nconst m = new Map(); for (const x of xs) m.set(x, 1);`,
  };
}

/** Sets up `text`, of `n` characters, in which only the last word is "end". */
export const TEXT = {
  tea: `const text = "green tea ".repeat(n / 10 - 1) + "at an end "`,
  gs: `text = "green tea ".repeat(n / 10 - 1) + "at an end "`,
  lua: `local text = string.rep("green tea ", n / 10 - 1) .. "at an end "`,
  js: `const text = "green tea ".repeat(n / 10 - 1) + "at an end ";`,
};

/** The start of a program that reads the clock: `now()` is in milliseconds. */
export const CLOCK = {
  tea: "import time\nfunction now() { return time.clock() * 1000 }",
  gs: `import "ghost:date"\nfunction now() { return date.toUnixNano(date.now()) / 1000000 }`,
  lua: "local function now() return os.clock() * 1000 end",
  js: "const now = Date.now;",
};

// The count of calls doubles until they take this long.
const LEAST_MS = 30;

// In JavaScript the answer goes where other code could read it. V8 would otherwise see that it is
// unused, and leave out the work.
const PROGRAMS = {
  tea: (size, setUp, body) => `const n = ${size}
    ${setUp}
    function operation() { ${body} }
    var answer = operation(), calls = 0.5, spent = 0
    print(answer)
    while spent < ${LEAST_MS} {
        calls *= 2
        const start = now()
        for call in 0..calls { answer = operation() }
        spent = now() - start
    }
    print("elapsed", spent / calls)`,
  gs: (size, setUp, body) => `n = ${size}
    ${setUp}
    function operation() { ${body} }
    answer = operation(); calls = 0.5; spent = 0
    console.log(answer)
    while (spent < ${LEAST_MS}) {
      calls *= 2
      start = now()
      for (call in 1..calls) { answer = operation() }
      spent = now() - start
    }
    console.log("elapsed", spent / calls)`,
  lua: (size, setUp, body) => `local n = ${size}
    ${setUp}
    local function operation() ${body} end
    local answer, calls, spent = operation(), 0.5, 0
    print(answer)
    while spent < ${LEAST_MS} do
      calls = math.floor(calls * 2)
      local start = now()
      for _ = 1, calls do answer = operation() end
      spent = now() - start
    end
    print("elapsed", spent / calls)`,
  js: (size, setUp, body) => `const n = ${size};
    ${setUp}
    function operation() { ${body} }
    let calls = 0.5, spent = 0;
    const kept = (globalThis.kept = { answer: operation() });
    console.log(kept.answer);
    while (spent < ${LEAST_MS}) {
      calls *= 2;
      const start = now();
      for (let call = 0; call < calls; call++) kept.answer = operation();
      spent = now() - start;
    }
    console.log("elapsed", spent / calls);`,
};

// A `return` inside a callback's braces does not make an expression a body.
const isBody = (code) => /\breturn\b/.test(code.replace(/\{[^{}]*\}/g, ""));

export function timedProgram(name, size, setUp, operation) {
  const sources = Object.entries(operation).map(([extension, code]) => {
    const body = isBody(code) ? code : `return ${code}`;
    return [extension, `${CLOCK[extension]}\n${PROGRAMS[extension](size, setUp[extension], body)}`];
  });
  return { name, sources: Object.fromEntries(sources) };
}
