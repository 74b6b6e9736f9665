// Two functions that call each other.
function rise(n, steps) {
  return fall(n * 3 + 1, steps + 1);
}

function fall(n, steps) {
  if (n === 1) return steps;
  return n % 2 === 0 ? fall(n / 2, steps + 1) : rise(n, steps);
}
let total = 0;
for (let i = 0; i < 200000; i++) total += fall(1 + (i % 5000), 0);
console.log(total);
