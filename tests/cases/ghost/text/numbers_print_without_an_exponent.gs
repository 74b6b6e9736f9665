import "ghost:math"
console.log(0.1 + 0.2, 1e-7, 1e21, 1e23, -0) // expect: 0.30000000000000004 0.0000001 1000000000000000000000 100000000000000000000000 0
console.log(4611686018427387904, 9223372036854775808) // expect: 4611686018427387904 9223372036854776000
console.log(math.infinity, -math.infinity, math.nan) // expect: +Inf -Inf NaN
console.log(math.smallestNumber.toString().length(), (-math.largestNumber).toString().length()) // expect: 326 310
