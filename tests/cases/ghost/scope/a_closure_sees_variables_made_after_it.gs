function make() {
  get = function () { return later }
  later = 5
  return get
}
console.log(make()()) // expect: 5
factorial = function (n) { return n < 2 ? 1 : n * factorial(n - 1) }
console.log(factorial(5)) // expect: 120
