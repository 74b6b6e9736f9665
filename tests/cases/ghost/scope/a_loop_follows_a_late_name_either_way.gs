function sum(n) {
  total = 0
  for (i in 1..n) {
    square = i * i
    if (square > 9) { break }
    total += square
  }
  while (total > 10) { total-- }
  return total
}
console.log(sum(2), sum(9)) // expect: 5 10
square = null
console.log(sum(2), square) // expect: 5 4
total = null
console.log(sum(9), square, total) // expect: 10 16 10
