function all(...items) { return items }
xs = [1, 2]
console.log([0, ...xs, ...[], 3], all(...xs, 3, ...xs)) // expect: [0, 1, 2, 3] [1, 2, 3, 1, 2]
console.log(...xs) // expect: 1 2
