import { determinant, solve } from "ghost:math"
console.log(solve([[1e-30, 0], [0, 1]], [1e-30, 2]), solve([[1, 1e20], [1, 1]], [1e20, 2])) // expect: [1, 2] [1, 1]
flat = [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]
console.log(determinant(flat), determinant(flat * 1e40)) // expect: 0 0
solve(flat, [1, 2, 4]) // expect error: not singular
