// Several results, returned in a list and taken apart.
function divide(a, b) { return [(a - a % b) / b, a % b] }

total = 0
for (i = 0; i < 20000000; i++) {
  [quotient, remainder] = divide(i, 7)
  total += quotient % 10 + remainder
}
console.log(total)
