// What each list operation does, said with plain arrays. A row gives code that may use the lists
// `xs` and `ys`, and a function that does the same to them. That throws where the code must fail.

const fail = () => {
  throw new RangeError();
};
const isList = Array.isArray;
const equal = (a, b) =>
  isList(a) && isList(b) ? a.length === b.length && a.every((x, i) => equal(x, b[i])) : a === b;
const whole = (index) => Math.trunc(index) + 0;
const within = (index, end) => index >= 0 && index < end;
const position = (xs, value) => xs.findIndex((x) => equal(x, value));
const clamp = (index, end) => Math.max(0, Math.min(end, index));
const isOrdinary = (x) => typeof x === "number" && !Number.isNaN(x) && !Object.is(x, -0);
const sorted = (xs) => xs.filter(isOrdinary).sort((a, b) => a - b);

/** Tea's methods change the list and give it back. */
const changing = (change) => (xs, ys) => {
  change(xs, ys);
  return xs;
};
const fromEnd = (xs, index) => (whole(index) < 0 ? whole(index) + xs.length : whole(index));
const checked = (index, end) => (within(index, end) ? index : fail());

/** Each gets two indexes and a value, and the value's spelling. */
export const models = {
  tea: (i, j, value, v) => [
    [`xs.add(${v})`, changing((xs) => xs.push(value))],
    [`xs.add(${v}, 1, 2)`, changing((xs) => xs.push(value, 1, 2))],
    [`xs.insert(${v}, 0)`, changing((xs) => xs.unshift(value))],
    [
      `xs.insert(${v}, ${i})`,
      changing((xs) => xs.splice(checked(whole(i), xs.length + 1), 0, value)),
    ],
    ["xs.delete(0)", changing((xs) => xs.shift())],
    [`xs.delete(${i})`, changing((xs) => xs.length && xs.splice(checked(whole(i), xs.length), 1))],
    [`xs.remove(${v})`, changing((xs) => xs.splice(checked(position(xs, value), xs.length), 1))],
    ["xs.extend(ys)", changing((xs, ys) => xs.push(...ys))],
    ["xs.extend(xs)", changing((xs) => xs.push(...xs))],
    ["xs.reverse()", changing((xs) => xs.reverse())],
    [`ys.fill(${v})`, (_, ys) => ys.fill(value)],
    ["ys.clear()", (_, ys) => ys.splice(0) && ys],
    [`xs[${i}]`, (xs) => xs[checked(fromEnd(xs, i), xs.length)]],
    [`xs[${i}] = ${v}`, (xs) => (xs[checked(fromEnd(xs, i), xs.length)] = value)],
    [`xs[${i}:${j}]`, (xs) => xs.slice(i, j)],
    ["xs[0::3]", (xs) => xs.filter((_, at) => at % 3 === 0)],
    ["xs[-1::-1]", (xs) => xs.toReversed()],
    ["xs + ys", (xs, ys) => xs.concat(ys)],
    ["[...ys, 0, ...xs]", (xs, ys) => [...ys, 0, ...xs]],
    ["xs.copy()", (xs) => [...xs]],
    ["xs.flat()", (xs) => xs.flat(Infinity)],
    [`${v} in xs`, (xs) => position(xs, value) >= 0],
    [`xs.index(${v})`, (xs) => position(xs, value)],
    [`xs.count(${v})`, (xs) => xs.filter((x) => equal(x, value)).length],
    ["xs.filter(ordinary).sort()", sorted],
    ["xs.filter(ordinary).sort((a, b) => a > b)", (xs) => sorted(xs).reverse()],
    [
      "xs.filter(ordinary).map((x) => x * 2 - 1)",
      (xs) => xs.filter(isOrdinary).map((x) => x * 2 - 1),
    ],
    ["xs.map((x) => xs.delete(0).len)", (xs) => walk(xs, () => xs.splice(0, 1) && xs.length)],
  ],
  ghost: (i, j, value, v) => [
    [`xs.push(${v})`, (xs) => xs.push(value)],
    [`xs.unshift(${v})`, (xs) => xs.unshift(value)],
    [`xs.insertAt(${i}, ${v})`, (xs) => xs.splice(clamp(i, xs.length), 0, value) && xs.length],
    ["xs.pop()", (xs) => xs.pop() ?? null],
    ["xs.shift()", (xs) => xs.shift() ?? null],
    [`xs.removeAt(${i})`, (xs) => (within(whole(i), xs.length) ? xs.splice(i, 1)[0] : null)],
    [`xs[${i}]`, (xs) => xs[whole(i)] ?? null],
    [
      `(function () { xs[${i}] = ${v} })()`,
      (xs) => {
        while (xs.length < checked(whole(i), Infinity)) xs.push(null);
        xs[whole(i)] = value;
        return null;
      },
    ],
    [
      `xs.slice(${i}, ${j})`,
      (xs) => xs.slice(checked(whole(i), whole(j) + 1), checked(whole(j), xs.length + 1)),
    ],
    [`xs.fill(${v})`, (xs) => xs.map(() => value)],
    ["xs.concat(ys)", (xs, ys) => xs.concat(ys)],
    ["xs.reverse()", (xs) => xs.toReversed()],
    ["xs.flatten()", (xs) => xs.flat(Infinity)],
    ["xs.chunk(50).flatMap(function (part) { return part })", (xs) => [...xs]],
    ["xs.unique()", (xs) => xs.filter((x, at) => position(xs.slice(0, at), x) < 0)],
    [`xs.contains(${v})`, (xs) => position(xs, value) >= 0],
    [`xs.indexOf(${v})`, (xs) => position(xs, value)],
    ["[xs.first(), xs.last()]", (xs) => [xs[0] ?? null, xs.at(-1) ?? null]],
    ["xs.filter(ordinary).sort()", sorted],
    [
      "xs.filter(ordinary).sort(function (a, b) { return b < a ? -1 : 1 })",
      (xs) => sorted(xs).reverse(),
    ],
    ["xs.filter(ordinary) * 2 - 1", (xs) => xs.filter(isOrdinary).map((x) => x * 2 - 1)],
    ["xs.map(function (x) { return xs.pop() })", (xs) => walk(xs, () => xs.pop())],
    ["xs.map(function (x) { return xs.unshift(x) })", (xs) => walk(xs, (x) => xs.unshift(x))],
  ],
};

/** A walk stops at the length that the list began with or has now. */
function walk(xs, callback) {
  const results = [];
  for (let at = 0, end = xs.length; at < end && at < xs.length; at++)
    results.push(callback(xs[at]));
  return results;
}
