// A function that calls itself twice.
function choose(n, k) {
  if (k == 0 or k == n) { return 1 }
  return choose(n - 1, k - 1) + choose(n - 1, k)
}

total = 0
for (i = 0; i < 300; i++) { total += choose(18, 7 + i % 4) }
console.log(total)
