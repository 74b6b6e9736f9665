// Long-lived closures that change what they captured.
function counter(step) {
  let count = 0;
  return () => {
    count += step;
    return count;
  };
}
const counters = [counter(1), counter(2), counter(5)];
let total = 0;
for (let i = 0; i < 20000000; i++) {
  const next = counters[i % 3];
  total += next() % 10;
}
console.log(total);
