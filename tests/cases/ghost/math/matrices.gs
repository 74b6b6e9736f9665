import "ghost:math"
m = [[0, 2], [4, 2]]
console.log(math.identity(2), math.transpose([[1, 2, 3]]), math.transpose([1, 2])) // expect: [[1, 0], [0, 1]] [[1], [2], [3]] [1, 2]
console.log(math.dot([1, 2], [3, 4]), math.dot(m, [1, 2]), math.dot([1, 2], m)) // expect: 11 [4, 8] [8, 6]
console.log(math.matmul(m, [[1], [2]]), math.trace(m)) // expect: [[4], [8]] 2
console.log(math.determinant(m), math.determinant([[1, 2], [2, 4]])) // expect: -8 0
console.log(math.inverse(m), m) // expect: [[-0.25, 0.25], [0.5, 0]] [[0, 2], [4, 2]]
console.log(math.solve(m, [4, 8]), math.solve(m, [[4], [8]])) // expect: [1, 2] [[1], [2]]
