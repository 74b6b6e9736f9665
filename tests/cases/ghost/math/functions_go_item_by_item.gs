import "ghost:math"
console.log(math.sqrt([[1, 4, 9, 16, 25], [0, 0, 0, -1, 36]])) // expect: [[1, 2, 3, 4, 5], [0, 0, 0, NaN, 6]]
halves = [-1.5, -0.5, 0, 0.5, 2.5]
console.log(math.abs(halves), math.floor(halves)) // expect: [1.5, 0.5, 0, 0.5, 2.5] [-2, -1, 0, 0, 2]
console.log(math.ceil(halves), math.truncate(halves)) // expect: [-1, 0, 0, 1, 3] [-1, 0, 0, 0, 2]
console.log(math.round(halves), math.sign(halves)) // expect: [-2, -1, 0, 1, 3] [-1, -1, 0, 1, 1]
console.log(math.round([1.256, 1250], 2), math.round(1250, -2)) // expect: [1.26, 1250] 1300
console.log(math.log(0), math.log([1, 8], 2), math.log2(8), math.log10(100)) // expect: -Inf [0, 3] 3 2
console.log(math.square([3]), math.reciprocal([4]), math.degrees(math.pi), math.radians(0)) // expect: [9] [0.25] 180 0
console.log(math.round([math.cbrt(27), math.exp2(3), math.gamma(5), math.exp(math.logGamma(5))], 9)) // expect: [3, 8, 24, 24]
console.log(math.round([math.sin(1), math.cos(1), math.tan(1), math.asin(1), math.acos(0.5), math.atan(1)], 3)) // expect: [0.841, 0.54, 1.557, 1.571, 1.047, 0.785]
console.log(math.round([math.sinh(1), math.cosh(1), math.tanh(1), math.asinh(1), math.acosh(2), math.atanh(0.5)], 3)) // expect: [1.175, 1.543, 0.762, 0.881, 1.317, 0.549]
console.log(math.round([math.erf(1), math.erfc(1), math.expm1(1), math.log1p(1)], 3)) // expect: [0.843, 0.157, 1.718, 0.693]
math.abs("3") // expect error: value error
