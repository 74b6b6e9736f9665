import * from "ghost:math"
function total(xs) {
  sum = 0
  for (x in xs) { sum += x }
  return sum
}
console.log(total([1, 2]), sum([3, 4])) // expect: 3 7
