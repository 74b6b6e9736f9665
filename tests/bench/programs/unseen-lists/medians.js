// The median of each window of a series of prices.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const prices = [];
for (let i = 0; i < 3000; i++) prices.push(5000 + random(900));
let total = 0;
for (let round = 0; round < 10; round++) {
  const half = 10 + (round % 20);
  for (let i = half; i < prices.length - half - 1; i++)
    total += prices.slice(i - half, i + half + 1).toSorted((a, b) => a - b)[half];
}
console.log(total);
