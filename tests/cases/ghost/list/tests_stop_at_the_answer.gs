// The items after the answer would fail.
items = (0..99).concat(["text", null])
console.log(items.findIndex(function (x) { return x > 98 })) // expect: 99
console.log(items.every(function (x) { return x < 99 })) // expect: false
console.log(items.some(function (x) { return 1 / (70 - x) == 1 })) // expect: true
items.map(function (x) { return 1 / (70 - x) }) // expect error: value error
