sizes = [3, 1, 2]
console.log(sizes.sort(), sizes.sort(function (a, b) { return b - a }), sizes) // expect: [1, 2, 3] [3, 2, 1] [3, 1, 2]
console.log(["a", "Z"].sort(), [null].sort()) // expect: [Z, a] [null]
pairs = [[2, "a"], [1, "b"], [2, "c"], [1, "d"]]
console.log(pairs.sort(function (a, b) { return a[0] - b[0] }).flatten().join("")) // expect: 1b1d2a2c
mixed = [1, "a"]
mixed.sort() // expect error: argument error
