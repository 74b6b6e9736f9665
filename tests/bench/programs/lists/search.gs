numbers = (0..4999).map(function (i) { return (i * 7) % 5000 })
names = numbers.map(function (n) { return `name${n}` })
total = 0
for (i in 0..2999) {
  total += numbers.indexOf(i * 2)
  if (names.contains(`name${i * 2}`)) { total++ }
}
console.log(total)
