// A function that calls itself twice.
function choose(n, k) {
  if (k === 0 || k === n) return 1;
  return choose(n - 1, k - 1) + choose(n - 1, k);
}
let total = 0;
for (let i = 0; i < 300; i++) total += choose(18, 7 + (i % 4));
console.log(total);
