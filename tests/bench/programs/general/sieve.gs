limit = 250000
found = 0
for (round in 1..20) {
  composite = []
  for (i = 0; i < limit; i++) { composite.push(false) }
  for (i = 2; i < limit; i++) {
    if (!composite[i]) {
      found++
      for (j = i + i; j < limit; j += i) { composite[j] = true }
    }
  }
}
console.log(found)
