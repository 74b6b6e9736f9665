const offsets = Array.from({ length: 1000 }, (_, x) => x / 4);
const matrix = Array.from({ length: 1000 }, (_, y) => offsets.map((x) => x + y));
let total = 0;
for (let round = 0; round < 20; round++) {
  total += matrix.map((row) => row.map((x, i) => x * 2 + offsets[i]))[round * 50][round];
}
console.log(total);
