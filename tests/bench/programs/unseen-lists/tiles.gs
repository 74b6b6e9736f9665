// Brightens a picture held as rows, rolls it sideways, and flattens it to count its pixels.
import "ghost:math"

seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

picture = []
for (y = 0; y < 100; y++) {
  pixels = []
  for (x = 0; x < 160; x++) { pixels.push(random(256)) }
  picture.push(pixels)
}
total = 0
for (frame = 0; frame < 50; frame++) {
  shift = 1 + frame % 100
  picture = picture.map(function (row) {
    return row.slice(shift).concat(row.slice(0, shift))
  })
  brightened = picture.flatMap(function (row) {
    return row.map(function (level) { return math.min(255, level + shift) })
  })
  total += brightened.filter(function (level) {
    return level == 255
  }).length() + brightened[frame % 1000]
}
console.log(total)
