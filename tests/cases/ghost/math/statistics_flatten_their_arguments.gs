import "ghost:math"
values = [2, 4, 4, 4, 5, 5, 7, 9]
console.log(math.sum(values), math.product(2, [3, [4]]), math.mean(values)) // expect: 40 24 5
console.log(math.min(3, 1), math.max([[1], 2]), math.argmin(4, 1, 1), math.argmax([4, 9], 9)) // expect: 1 2 1 1
console.log(math.median(values), math.median(9, 1, 2), math.mode(values), math.mode(3, 3, 1, 1, 2)) // expect: 4.5 2 4 1
console.log(math.variance(values), math.standardDeviation(values)) // expect: 4 2
console.log(math.sampleVariance(1, 3, 5), math.sampleStandardDeviation(1, 3, 5)) // expect: 4 2
console.log(math.cumulativeSum(1, [2, 3]), math.cumulativeProduct([2, 3, 4])) // expect: [1, 3, 6] [2, 6, 24]
console.log(math.gcd(-12, 18.9), math.gcd(0), math.lcm(4, 6), math.lcm(1e18, 999, 0)) // expect: 6 0 12 0
console.log(math.flatten([], 1), math.unique(2, [1, 2]), math.sort([]), math.sort([[1], 3, 2], true)) // expect: [1] [2, 1] [] [3, 2, 1]
console.log(math.quantile([4, 1, 2], 0.75), math.percentile(values, 100), values[0]) // expect: 3 9 2
math.sum([1, "2"]) // expect error: argument error
