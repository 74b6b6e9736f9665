cups = [1, 2, 3]
console.log(cups.slice(1), cups.slice(0, 2), cups.slice(3), cups) // expect: [2, 3] [1, 2] [] [1, 2, 3]
cups.slice(2, 4) // expect error: index error
