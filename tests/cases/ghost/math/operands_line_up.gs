import "ghost:math"
console.log(math.add([1, 2], 1), math.subtract(5, 2), math.multiply([2], [3, 4])) // expect: [2, 3] 3 [6, 8]
console.log(math.divide(1, [2]), math.mod(7, 4), math.pow([[2], [3]], [1, 2])) // expect: [0.5] 3 [[2, 4], [3, 9]]
console.log(math.hypot(3, [4]), math.atan2(0, 1), math.remainder(7, 4), math.copySign(2, -1)) // expect: [5] 0 -1 -2
console.log(math.maximum([1, 5, math.nan], 3), math.minimum([1, 5], 3)) // expect: [3, 5, NaN] [1, 3]
console.log(math.clamp([-1, 1, 9], 0, [5]), math.lerp(10, 20, [0, 0.5, 2])) // expect: [0, 1, 5] [10, 15, 30]
console.log(math.smoothstep(0, 4, [-1, 1, 9]), math.smoothstep(1, 1, [0, 1])) // expect: [0, 0.15625, 1] [0, 1]
console.log(math.isEven([1, 2]), math.isNaN(1), math.isPositive([[0, 1]])) // expect: [false, true] false [[false, true]]
console.log(math.isClose(0.1 + 0.2, [0.3, 0.4, math.infinity]), math.isClose(100, 109, 0.1)) // expect: [true, false, false] true
math.reciprocal(0) // expect error: value error
