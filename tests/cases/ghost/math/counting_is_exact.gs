import "ghost:math"
console.log(math.factorial(0), math.factorial(18), math.factorial(1e18)) // expect: 1 6402373705728000 +Inf
console.log(math.combinations(5, 2), math.combinations(56, 28), math.permutations(5, 2)) // expect: 10 7648690600760440 20
console.log((-1..30).filter(function (n) { return math.isPrime(n) })) // expect: [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
console.log(math.isPrime(2.5), math.isPrime(2147483647), math.isPrime(1e300)) // expect: false true false
