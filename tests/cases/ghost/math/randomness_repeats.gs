import "ghost:math"
function rolls() {
  math.randomSeed(7)
  return (1..200).map(function () { return math.randomInt(6) })
}
console.log(rolls() == rolls(), math.sort(rolls()).unique(), math.randomInt(-2, -2)) // expect: true [1, 2, 3, 4, 5, 6] -2
heights = math.arange(-3, 3, 0.01).map(function (x) { return math.noise(x, 0.5) })
console.log(math.min(heights) >= 0, math.max(heights) < 1, math.variance(heights) > 0) // expect: true true true
console.log(math.max(math.abs(heights.tail() - heights.slice(0, 599))) < 0.02) // expect: true
console.log(math.noise(1.5) == math.noise(1.5, 0)) // expect: true
