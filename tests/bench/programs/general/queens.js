function solve(size) {
  const [columns, rising, falling] = [0, 1, 2].map(() => new Array(2 * size).fill(false));

  function place(row) {
    if (row === size) return 1;
    let found = 0;
    for (let column = 0; column < size; column++) {
      const up = row + column,
        down = row - column + size;
      if (!(columns[column] || rising[up] || falling[down])) {
        columns[column] = rising[up] = falling[down] = true;
        found += place(row + 1);
        columns[column] = rising[up] = falling[down] = false;
      }
    }
    return found;
  }
  return place(0);
}
console.log(solve(11), solve(11), solve(10));
