const a = Array.from({ length: 1000000 }, (_, i) => i / 4);
const b = a.map((x) => 1000 - x);
let total = 0;
for (let round = 0; round < 20; round++) total += a.map((x, i) => x * 2 + b[i])[round * 1000];
console.log(total);
