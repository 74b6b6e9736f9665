size = 500
inside = 0
for (row = 0; row < size; row++) {
  ci = 2 * row / size - 1
  for (column = 0; column < size; column++) {
    cr = 2 * column / size - 1.5
    zr = 0; zi = 0; steps = 0
    while (steps < 50 and zr * zr + zi * zi <= 4) {
      next = zr * zr - zi * zi + cr
      zi = 2 * zr * zi + ci
      zr = next
      steps++
    }
    if (steps == 50) { inside++ }
  }
}
console.log(inside)
