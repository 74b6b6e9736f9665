function solve(size) {
  columns = []; rising = []; falling = []
  for (i in 1..2 * size) { columns.push(false); rising.push(false); falling.push(false) }

  function place(row) {
    if (row == size) { return 1 }
    found = 0
    for (column = 0; column < size; column++) {
      up = row + column; down = row - column + size
      if (!(columns[column] or rising[up] or falling[down])) {
        columns[column] = true; rising[up] = true; falling[down] = true
        found += place(row + 1)
        columns[column] = false; rising[up] = false; falling[down] = false
      }
    }
    return found
  }
  return place(0)
}
console.log(solve(11), solve(11), solve(10))
