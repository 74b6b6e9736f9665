xs = [1, 2]
for (x in xs) { xs.push(x) }
console.log(xs) // expect: [1, 2, 1, 2]
for (x in xs) { xs.pop() }
console.log(xs) // expect: [1, 2]
m = {a: 1, b: 2}
seen = []
for (k, v in m) {
  m.remove("b")
  m.c = 3
  seen.push(v)
}
console.log(seen) // expect: [1, 2]
