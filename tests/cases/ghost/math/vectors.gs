import "ghost:math"
console.log(math.arange(3), math.arange(1, 2, 0.5), math.arange(3, 0, -2), math.arange(3, 0)) // expect: [0, 1, 2] [1, 1.5] [3, 1] []
console.log(math.linspace(0, 1, 3), math.linspace(4, 9, 1), math.linspace(0, 1, 0)) // expect: [0, 0.5, 1] [4] []
console.log(math.zeros(2), math.ones(1, 2), math.full(2, 7), math.full(2, 1, 7)) // expect: [0, 0] [[1, 1]] [7, 7] [[7], [7]]
console.log(math.reshape(1..4, -1, 2), math.reshape(1..4, 1, -1), math.reshape([[1], [2]], -1)) // expect: [[1, 2], [3, 4]] [[1, 2, 3, 4]] [1, 2]
console.log(math.shape(math.zeros(2, 3)), math.shape([[1], [2, 3]]), math.shape([[1], 2]), math.shape([])) // expect: [2, 3] [2] [2] [0]
console.log(math.cross([1, 2, 3], [4, 5, 6]), math.cross([1, 2], [3, 4])) // expect: [-3, 6, -3] -2
console.log(math.outer([1, 2], [3, 4]), math.normalize([3, 4])) // expect: [[3, 4], [6, 8]] [0.6, 0.8]
console.log(math.norm([3, -4]), math.norm([3, -4], 1), math.norm([[3], [-4]], math.infinity)) // expect: 5 7 4
console.log(math.distance(0, 0, 3, 4), math.distance([1], [3]), math.degrees(math.angle([1, 1], [1, 5]))) // expect: 5 2 90
