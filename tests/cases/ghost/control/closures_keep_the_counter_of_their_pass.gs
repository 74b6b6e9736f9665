kept = []
for (i = 0; i < 2; i++) { kept.push(function () { return i }) }
for (i = 0; i < 2; i = i + 1) { kept.push(function () { return i }) }
console.log(kept.map(function (f) { return f() })) // expect: [0, 1, 0, 1]

// The step of an inner loop is an ordinary assignment to the outer counter.
kept = []
for (i = 0; i < 2; i++) {
  kept.push(function () { return i })
  for (j = 0; i < 5; i++) {}
}
console.log(kept[0]()) // expect: 5
