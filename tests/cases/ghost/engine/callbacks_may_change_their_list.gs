xs = [1, 2, 3]
console.log(xs.map(function (x) { xs.push(x) return x }), xs) // expect: [1, 2, 3] [1, 2, 3, 1, 2, 3]
console.log(xs.filter(function (x, at) { xs[at] = 0 xs.pop() return true }), xs) // expect: [1, 2, 3] [0, 0, 0]
xs = [3, 1, 2]
console.log(xs.sort(function (a, b) { xs.pop() return a - b })) // expect: [1, 2, 3]
xs = 1..6
console.log(xs.reduce(function (sum, x) { xs.shift() return sum + x }, 0)) // expect: 9
