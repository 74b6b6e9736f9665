const numbers = [];
let seed = 1;
for (let i = 0; i < 50000; i++) {
  seed = (seed * 16807) % 2147483647;
  numbers.push(seed / 1024);
}
let total = 0;
for (let round = 0; round < 12; round++) total += new Float64Array(numbers).sort()[round * 4000];
console.log(total);
