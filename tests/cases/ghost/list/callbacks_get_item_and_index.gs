sizes = [5, 0, 7]
console.log(sizes.map(function (size, i) { return size * i })) // expect: [0, 0, 14]
console.log(sizes.map(function () { return "x" })) // expect: [x, x, x]
console.log(sizes.map(function (size, i, spare) { return spare })) // expect: [null, null, null]
console.log(sizes.flatMap(function (size, i) { return i == 1 ? size : [size, [i]] })) // expect: [5, [0], 0, 7, [2]]
console.log(sizes.filter(function (size) { return size })) // expect: [5, 0, 7]
console.log(sizes.find(function (size, i) { return i > 0 }), [].find(function () { return true })) // expect: 0 null
isLarge = function (size) { return size > 6 }
console.log(sizes.findIndex(isLarge), [1].findIndex(isLarge)) // expect: 2 -1
console.log(sizes.some(isLarge), sizes.every(isLarge), [].some(isLarge), [].every(isLarge)) // expect: true false false true
console.log(["a"].each(function (item, i) { console.log(i, item) }))
// expect: 0 a
// expect: [a]
sizes.map(type) // expect error: argument error
