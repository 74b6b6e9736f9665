const numbers = Array.from({ length: 100000 }, (_, i) => i);
let total = 0;
for (let round = 0; round < 60; round++) {
  total += numbers
    .map((x) => x * 3 + round)
    .filter((x) => x % 4 === 1)
    .reduce((sum, x) => sum + x);
}
console.log(total);
