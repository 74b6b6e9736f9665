numbers = (0..19999).map(function (i) { return (i * 7919) % 100003 })
total = 0
for (round in 0..15) {
  words = numbers.join(",").split(",").sort()
  total += words.join(" ").length() + words[round * 1000].toNumber()
}
console.log(total)
