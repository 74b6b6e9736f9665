// Adaptive integration of functions that are passed as closures.
function simpson(f, low, high) {
  return ((high - low) / 6) * (f(low) + 4 * f((low + high) / 2) + f(high));
}

function integrate(f, low, high, tolerance) {
  const middle = (low + high) / 2;
  const halves = simpson(f, low, middle) + simpson(f, middle, high);
  if (Math.abs(halves - simpson(f, low, high)) < tolerance) return halves;
  return integrate(f, low, middle, tolerance / 2) + integrate(f, middle, high, tolerance / 2);
}

function bell(width) {
  return (x) => 1 / (1 + (x * x) / width);
}

function arc(radius) {
  return (x) => Math.sqrt(radius * radius - x * x);
}
let total = 0;
for (let i = 0; i < 1000; i++) {
  total += integrate(bell(1 + (i % 9)), 0, 20, 0.000000001);
  total += integrate(arc(5 + (i % 4)), 0, 4.9, 0.000000001);
}
console.log(Math.floor(total));
