function tail(first, second = 2, ...rest) { return [second, rest] }
console.log(tail(1), tail(1, 5, 6, 7)) // expect: [2, []] [5, [6, 7]]
