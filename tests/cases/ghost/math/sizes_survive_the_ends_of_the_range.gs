import { norm, normalize, distance, mean, median, pow, infinity } from "ghost:math"
for (unit in [pow(2, -700), pow(2, 700)]) {
  console.log(norm([3, 4] * unit) / unit, distance([0, 0], [3, 4] * unit) / unit, normalize([0, unit]))
}
// expect: 5 5 [0, 1]
// expect: 5 5 [0, 1]
console.log(norm([1e300], 3) == 1e300, norm([1, infinity]), norm([0, 0])) // expect: true +Inf 0
console.log(mean(1e308, 1e308) == 1e308, median(1e308, 1e308) == 1e308) // expect: true true
