import "ghost:math"

console.log(math.cbrt([27, -3375, 1e15])) // expect: [3, -15, 100000]
console.log((1..2000).every(function (n) { return math.cbrt(n * n * n) == n })) // expect: true
console.log(math.gamma(13)) // expect: 479001600
console.log((1..22).every(function (n) { return math.gamma(n + 1) == math.product(1..n) })) // expect: true
console.log((0..22).every(function (n) { return math.log10(math.pow(10, n)) == n })) // expect: true
console.log((0..1000).every(function (n) { return math.log2(math.exp2(n)) == n })) // expect: true
