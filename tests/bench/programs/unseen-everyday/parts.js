// Works out what raw materials a product needs, from recipes that name other recipes.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const recipes = new Map();

function define(level, index) {
  const inputs = [];
  for (let i = 0; i < 3; i++) {
    const name = `part ${level - 1}-${random(8)}`;
    inputs.push({ name, amount: 1 + random(3) });
  }
  recipes.set(`part ${level}-${index}`, { inputs, minutes: 1 + random(20) });
}

function expand(name, amount, use) {
  if (!recipes.has(name)) {
    use(name, amount);
    return 0;
  }
  const recipe = recipes.get(name);
  let longest = 0;
  for (const part of recipe.inputs)
    longest = Math.max(longest, expand(part.name, part.amount * amount, use));
  return longest + recipe.minutes;
}

function plan(name, amount) {
  const needs = new Map();
  const minutes = expand(name, amount, (material, count) => {
    needs.set(material, (needs.get(material) ?? 0) + count);
  });
  return { minutes, needs };
}
for (let level = 1; level <= 6; level++) {
  for (let index = 0; index < 8; index++) define(level, index);
}
let total = 0;
for (let order = 0; order < 2000; order++) {
  const result = plan(`part 6-${order % 8}`, 1 + (order % 5));
  total += result.minutes;
  for (const [material, count] of result.needs) total += material.length * count;
}
console.log(total);
