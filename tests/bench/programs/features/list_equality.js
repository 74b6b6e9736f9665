// Comparing short lists by their contents.
const same = (a, b) => a.length === b.length && a.every((item, i) => item === b[i]);
const goal = [3, 4];
let arrivals = 0;
for (let i = 0; i < 20000000; i++) {
  if (same([i % 5, i % 7], goal)) arrivals++;
}
console.log(arrivals);
