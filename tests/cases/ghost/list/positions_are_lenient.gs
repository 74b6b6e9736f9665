cups = ["b"]
console.log(cups.insertAt(-5, "a"), cups.insertAt(99, "d"), cups.insertAt(2.9, "c")) // expect: 2 3 4
console.log(cups.removeAt(-1), cups.removeAt(4), cups.removeAt(4294967296)) // expect: null null null
console.log(cups.removeAt(1), cups.toString()) // expect: b [a, c, d]
