n = 1
xs = [5]
m = {a: 9}
console.log(n++, xs[0]++, m.a--, m["a"]--) // expect: 1 5 9 8
console.log(n, xs, m) // expect: 2 [6] {a: 7}
