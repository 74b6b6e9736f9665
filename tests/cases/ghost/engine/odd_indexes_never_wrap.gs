import "ghost:math"
xs = ["a", "b"]
odd = [1.9, -0.5, -1, math.nan, math.infinity, -math.infinity, 4294967296, 4294967297, 1e300]
console.log(odd.map(function (at) { return xs[at] })) // expect: [b, a, null, null, null, null, null, null, null]
console.log(odd.map(function (at) { return "éb"[at] })) // expect: [b, é, null, null, null, null, null, null, null]
xs[math.nan] = 1 // expect error: index error
