numbers = 0..99999
total = 0
for (round in 0..59) {
  total += numbers
    .map(function (x) { return x * 3 + round })
    .filter(function (x) { return x % 4 == 1 })
    .reduce(function (sum, x) { return sum + x })
}
console.log(total)
