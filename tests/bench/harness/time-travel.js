// What the suite `time-travel` measures. It runs in the page, or in Node.
/** Each has about ten million moments. */
export const PROGRAMS = {
  arithmetic: `var a = 1, b = 2
    for i in 0..3400000 {
      a = (a * 31 + i) % 1009
      if a > b { b += 1 } else { b -= 1 }
    }`,
  calls: `function fib(n) {
      if n < 2 { return n }
      return fib(n - 1) + fib(n - 2)
    }
    var total = fib(30) + fib(27)`,
  indexing: `var xs = []
    for i in 0..1700 { xs.add(i * 7919 % 1700) }
    for i in 0..xs.len { for j in 1..xs.len - i {
      if xs[j - 1] > xs[j] {
        var held = xs[j]
        xs[j] = xs[j - 1]
        xs[j - 1] = held
      }
    } }`,
  "merge sort": `function sort(xs) {
      if xs.len < 2 { return xs }
      var half = xs.len >> 1
      var left = sort(xs[0:half]), right = sort(xs[half:])
      var merged = [], i = 0, j = 0
      while i < left.len and j < right.len {
        if left[i] <= right[j] { merged.add(left[i]); i += 1 } else { merged.add(right[j]); j += 1 }
      }
      return merged + left[i:] + right[j:]
    }
    var xs = []
    for i in 0..70000 { xs.add(i * 7919 % 70001) }
    xs = sort(xs)`,
  records: `var rows = [], total = 0
    for i in 0..200000 { rows.add({id: i, score: i % 97}) }
    for i in 0..1600000 {
      var row = rows[i * 31 % 200000]
      var pair = [row.id, row.score]
      total += pair[1]
    }`,
};

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** Without its optimiser, which needs to compile modules of its own, Steep only interprets. */
async function interpreted(work) {
  const { Module } = WebAssembly;
  WebAssembly.Module = Object.assign(
    function refuse() {
      throw new Error("no code may be compiled");
    },
    { prototype: Module.prototype },
  );
  try {
    return await work();
  } finally {
    WebAssembly.Module = Module;
  }
}

export async function measure({ run, record }, source, rounds = 3) {
  const options = { language: "tea", limits: { timeMs: Infinity } };
  let [plain, recorded, recording] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    plain = Math.min(plain, (await interpreted(() => timed(() => run(source, options))))[0]);
    recording?.dispose();
    const [ms, made] = await timed(() => record(source, options));
    [recorded, recording] = [Math.min(recorded, ms), made];
  }
  if (recording.error) throw recording.error;

  // What a page asks for at each moment.
  const show = async (index) =>
    (await timed(async () => [await recording.at(index), await recording.lines(index)]))[0];
  const [jumps, steps] = [[], []];
  for (let jump = 1; jump <= 12; jump++) {
    const index = Math.floor(((jump * 0.618) % 1) * (recording.length - 9)) + 4;
    jumps.push(await show(index));
    for (const offset of [1, 2, -1, -2]) steps.push(await show(index + offset));
  }
  const [calls] = await timed(() => recording.calls());
  return {
    moments: recording.length,
    plain,
    recorded,
    jump: Math.max(...jumps),
    step: Math.max(...steps),
    calls,
  };
}
