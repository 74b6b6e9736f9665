mixed = [1, "1", [1], {a: 1, b: 2}, null]
console.log(mixed.indexOf("1"), mixed.indexOf([1]), mixed.indexOf({b: 2, a: 1})) // expect: 1 2 3
console.log(mixed.contains(null), mixed.contains(true), mixed.indexOf(2)) // expect: true false -1
