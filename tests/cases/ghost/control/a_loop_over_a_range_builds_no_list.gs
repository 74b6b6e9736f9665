seen = []
for (i in 1.5..1e15) {
  seen.push(i)
  i = 100
  if (seen.length() == 3) { break }
}
for (i in 2..1) { seen.push("never") }
console.log(seen) // expect: [1, 2, 3]
