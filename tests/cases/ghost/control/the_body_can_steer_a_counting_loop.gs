seen = []
for (i = 0; i < 10; i += 1) {
  if (i == 1) { continue }
  if (i == 3) { i = 6 }
  if (i == 8) { break }
  seen.push(i)
}
console.log(seen) // expect: [0, 2, 6, 7]
