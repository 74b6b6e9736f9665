xs = []
xs[0] = 1
xs[3] = 4
xs[1.5] = 2
console.log(xs) // expect: [1, 2, null, 4]
