import "ghost:math"
console.log(math.pi, math.tau / 2, math.e) // expect: 3.141592653589793 3.141592653589793 2.718281828459045
console.log(math.phi, math.sqrt2, math.sqrtPi) // expect: 1.618033988749895 1.4142135623730951 1.772453850905516
console.log(math.isClose([math.ln2 * math.log2e, math.ln10 * math.log10e], 1)) // expect: [true, true]
console.log(1 + math.epsilon > 1, 1 + math.epsilon / 2 > 1) // expect: true false
console.log(math.smallestNumber > 0, math.smallestNumber / 2, math.largestNumber * 2) // expect: true 0 +Inf
console.log(math.infinity, math.nan) // expect: +Inf NaN
console.log(math.largestInteger, math.smallestInteger) // expect: 9223372036854775807 -9223372036854775808
