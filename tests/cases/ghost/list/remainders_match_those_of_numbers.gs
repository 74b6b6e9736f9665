dividends = [0, 7, -7, 5.5, -0.1, 1e15 + 1, 4503599627370495, 9007199254740991, 1e300]
wrong = 0
for (divisor in [1, 3, -3, 0.3, 7, 2147483647, 4503599627370495, 1e20]) {
  for (dividend in dividends) {
    if ((1..9).fill(dividend) % divisor != (1..9).fill(dividend % divisor)) { wrong++ }
  }
}
console.log(wrong) // expect: 0

console.log(7 % [2, 3, 4, 5, 2, -4, 0.75, 6]) // expect: [1, 1, 3, 2, 1, 3, 0.25, 1]
