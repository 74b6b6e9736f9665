// Closures that make closures, and reach two levels out.
function line(slope) {
  return function (offset) { return function (x) { return slope * x + offset } }
}

total = 0
for (i = 0; i < 8000000; i++) {
  through = line(i % 5)
  height = through(i % 3)
  total += height(2) + height(7)
}
console.log(total)
