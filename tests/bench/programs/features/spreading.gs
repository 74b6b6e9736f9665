// Spreading a list into a list and into a call.
function volume(width, height, depth) {
  return width * height * depth
}

total = 0
for (i = 0; i < 1000000; i++) {
  base = [i % 7, i % 5]
  box = [...base, 3]
  total += volume(...box) + volume(2, ...base)
}
console.log(total)
