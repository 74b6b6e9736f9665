// Growing a string by a template that starts with it.
total = 0
for (round = 0; round < 2000; round++) {
  log = ""
  for (i = 0; i < 2000; i++) { log = `${log}${i % 3 == 0},${i};` }
  total += log.length()
}
console.log(total)
