cups = [1, [2, [3]], "ab"]
console.log(cups.reverse(), [].reverse()) // expect: [ab, [2, [3]], 1] []
console.log(cups.concat([null]), cups.flatten()) // expect: [1, [2, [3]], ab, null] [1, 2, 3, ab]
console.log(cups.chunk(2), cups.chunk(1e30).length(), [].chunk(3)) // expect: [[1, [2, [3]]], [ab]] 1 []
console.log(cups.join("|")) // expect: 1|[2, [3]]|ab
cups.chunk(0.5) // expect error: value error
