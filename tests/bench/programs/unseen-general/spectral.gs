// The largest eigenvalue of a matrix that is given by a formula, by repeated multiplication.
import "ghost:math"

function entry(i, j) {
  return 1 / (1 + i + j + math.abs(i - j) * 0.5)
}

function multiply(vector) {
  product = []
  for (i = 0; i < vector.length(); i++) {
    sum = 0
    for (j = 0; j < vector.length(); j++) { sum += entry(i, j) * vector[j] }
    product.push(sum)
  }
  return product
}

function estimate(rounds) {
  vector = []
  for (i = 0; i < 400; i++) { vector.push(1) }
  scale = 1
  for (round = 0; round < rounds; round++) {
    vector = multiply(vector)
    scale = vector[0]
    for (i = 0; i < vector.length(); i++) { vector[i] /= scale }
  }
  return scale
}

console.log(math.floor(estimate(400) * 1000000))
