const size = 500;
let inside = 0;
for (let row = 0; row < size; row++) {
  const ci = (2 * row) / size - 1;
  for (let column = 0; column < size; column++) {
    const cr = (2 * column) / size - 1.5;
    let zr = 0,
      zi = 0,
      steps = 0;
    while (steps < 50 && zr * zr + zi * zi <= 4) {
      const next = zr * zr - zi * zi + cr;
      zi = 2 * zr * zi + ci;
      zr = next;
      steps++;
    }
    if (steps === 50) inside++;
  }
}
console.log(inside);
