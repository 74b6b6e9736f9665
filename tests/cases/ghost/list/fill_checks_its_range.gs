cups = [1, 2, 3]
console.log(cups.fill("x"), cups.fill(0, 1), cups.fill(0, 1, 1), cups) // expect: [x, x, x] [1, 0, 0] [1, 2, 3] [1, 2, 3]
cups.fill(0, -1) // expect error: index error
