infinity = 1e308 * 10
for (n in [0, -3, 4, 1.5, infinity, infinity - infinity]) {
  answers = {
    integer: n.isInteger(), even: n.isEven(), odd: n.isOdd(), zero: n.isZero(),
    positive: n.isPositive(), negative: n.isNegative(),
    nan: n.isNaN(), finite: n.isFinite(), infinite: n.isInfinite(),
  }
  console.log(n, answers.keys().filter(function (key) { return answers[key] }))
}
// expect: 0 [integer, even, zero, finite]
// expect: -3 [integer, odd, negative, finite]
// expect: 4 [integer, even, positive, finite]
// expect: 1.5 [positive, finite]
// expect: +Inf [positive, infinite]
// expect: NaN [nan]
