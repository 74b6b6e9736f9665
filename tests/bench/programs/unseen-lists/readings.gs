// Cleans a sensor's readings, and measures their spread.
import "ghost:math"

seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

readings = []
for (i = 0; i < 20000; i++) { readings.push(random(1200) - 100) }
total = 0
for (round = 0; round < 50; round++) {
  valid = readings.filter(function (raw) {
    return raw >= round % 50 and raw < 1000
  }).map(function (raw) {
    return raw / 8 - 20
  })
  mean = valid.reduce(function (a, b) { return a + b }) / valid.length()
  squares = valid.map(function (degrees) { return (degrees - mean) * (degrees - mean) })
  spread = math.sqrt(squares.reduce(function (a, b) { return a + b }) / valid.length())
  total += valid.filter(function (degrees) {
    return math.abs(degrees - mean) > spread
  }).length()
}
console.log(total)
