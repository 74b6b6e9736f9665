trail = function (total, item, i) { return `${total} ${i}:${item}` }
console.log(["a", "b"].reduce(trail)) // expect: a 1:b
console.log(["a", "b"].reduce(trail, null)) // expect: null 0:a 1:b
console.log(["a"].reduce(trail), [].reduce(trail, 4)) // expect: a 4
console.log((1..100).reduce(function (total, x, i) { return total + x * i }, 0)) // expect: 333300
empty = []
empty.reduce(trail) // expect error: argument error
