// The median of each window of a series of prices.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

prices = []
for (i = 0; i < 3000; i++) { prices.push(5000 + random(900)) }
total = 0
for (round = 0; round < 10; round++) {
  half = 10 + round % 20
  for (i = half; i < prices.length() - half - 1; i++) {
    total += prices.slice(i - half, i + half + 1).sort(function (a, b) { return a - b })[half]
  }
}
console.log(total)
