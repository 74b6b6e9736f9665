// Breadth-first search across grids with random walls.
size = 120
moves = [[1, 0], [0, 1], [-1, 0], [0, -1]]
seed = 9

function makeGrid() {
  return (1..size).map(function (y) {
    return (1..size).map(function (x) {
      seed = (seed * 16807) % 2147483647
      return seed % 5 == 0 ? "#" : "."
    })
  })
}

function explore(grid, startX, startY) {
  seen = grid.map(function (row) { return row.fill(false) })
  seen[startY][startX] = true
  frontier = [{x: startX, y: startY, steps: 0}]
  sum = 0
  while (!frontier.isEmpty()) {
    here = frontier.shift()
    sum += here.steps
    for (move in moves) {
      x = here.x + move[0]
      y = here.y + move[1]
      if (x < 0 or y < 0 or x >= size or y >= size) { continue }
      if (grid[y][x] == "." and !seen[y][x]) {
        seen[y][x] = true
        frontier.push({x, y, steps: here.steps + 1})
      }
    }
  }
  return sum
}

total = 0
for (round in 1..5) {
  maze = makeGrid()
  for (start in 1..9) { total += explore(maze, start * 12, start * 7) }
}
console.log(total)
