// Adaptive integration of functions that are passed as closures.
import "ghost:math"

function simpson(f, low, high) {
  return (high - low) / 6 * (f(low) + 4 * f((low + high) / 2) + f(high))
}

function integrate(f, low, high, tolerance) {
  middle = (low + high) / 2
  halves = simpson(f, low, middle) + simpson(f, middle, high)
  if (math.abs(halves - simpson(f, low, high)) < tolerance) {
    return halves
  }
  return integrate(f, low, middle, tolerance / 2) + integrate(f, middle, high, tolerance / 2)
}

function bell(width) {
  return function (x) { return 1 / (1 + x * x / width) }
}

function arc(radius) {
  return function (x) { return math.sqrt(radius * radius - x * x) }
}

total = 0
for (i = 0; i < 1000; i++) {
  total += integrate(bell(1 + i % 9), 0, 20, 0.000000001)
  total += integrate(arc(5 + i % 4), 0, 4.9, 0.000000001)
}
console.log(math.floor(total))
