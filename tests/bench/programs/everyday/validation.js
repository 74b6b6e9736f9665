// Checks forms against rules that are built from closures.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function rule(field, read, test) {
  return (form) => (!test(read(form)) ? `check the ${field}` : null);
}

function within(low, high) {
  return (n) => n >= low && n <= high;
}

function byLength(test) {
  return (text) => test(text.length);
}

function either(first, second) {
  return (value) => first(value) || second(value);
}

function problemsOf(form, rules) {
  const problems = [];
  for (const check of rules) {
    const problem = check(form);
    if (problem !== null) problems.push(problem);
  }
  return problems;
}
const isCode = either(
  (code) => code === "",
  (code) => code.startsWith("TEA"),
);
const signUp = [
  rule("name", (form) => form.name, byLength(within(3, 8))),
  rule("age", (form) => form.age, within(18, 99)),
  rule("code", (form) => form.code, isCode),
  rule("guests", (form) => form.guests, within(0, 4)),
];
const names = ["Al", "Beatrix", "Chen", "Maximiliana", "Noor"];
const codes = ["", "TEA10", "COFFEE", "TEA25"];
const seen = new Map();
let accepted = 0;
for (let i = 0; i < 200000; i++) {
  const form = {
    name: names[random(5)],
    age: random(90),
    code: codes[random(4)],
    guests: random(6),
  };
  const problems = problemsOf(form, signUp);
  if (problems.length === 0) accepted++;
  for (const problem of problems) seen.set(problem, (seen.get(problem) ?? 0) + 1);
}
console.log(accepted, seen.size, seen.get("check the age"));
