const size = 120;
const moves = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
let seed = 9;

function randomCell() {
  seed = (seed * 16807) % 2147483647;
  return seed % 5 === 0 ? "#" : ".";
}

const makeGrid = () => Array.from({ length: size }, () => Array.from({ length: size }, randomCell));

function explore(grid, startX, startY) {
  const seen = grid.map(() => new Uint8Array(size));
  seen[startY][startX] = 1;
  const frontier = [{ x: startX, y: startY, steps: 0 }];
  let sum = 0;
  for (const here of frontier) {
    sum += here.steps;
    for (let i = 0; i < 4; i++) {
      const move = moves[i];
      const x = here.x + move[0],
        y = here.y + move[1];
      if (x < 0 || y < 0 || x >= size || y >= size) continue;
      if (grid[y][x] === "." && !seen[y][x]) {
        seen[y][x] = 1;
        frontier.push({ x, y, steps: here.steps + 1 });
      }
    }
  }
  return sum;
}

let total = 0;
for (let round = 0; round < 5; round++) {
  const maze = makeGrid();
  for (let start = 1; start <= 9; start++) total += explore(maze, start * 12, start * 7);
}
console.log(total);
