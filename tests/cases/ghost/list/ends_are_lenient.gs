cups = []
console.log(cups.first(), cups.last(), cups.pop(), cups.shift(), cups.tail()) // expect: null null null null null
console.log(cups.isEmpty(), cups.push("b"), cups.unshift("a"), cups.push("c")) // expect: true 1 2 3
console.log(cups.first(), cups.last(), cups.tail(), cups.length()) // expect: a c [b, c] 3
console.log(cups.pop(), cups.shift(), cups.tail(), cups.isEmpty()) // expect: c a [] false
cups.push(1, 2) // expect error: argument error
