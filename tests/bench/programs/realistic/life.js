const size = 64;

function step(board) {
  return board.map((row, y) => {
    const above = board[(y + size - 1) % size],
      below = board[(y + 1) % size];
    const cells = new Uint8Array(size);
    for (let x = 0; x < size; x++) {
      const left = (x + size - 1) % size,
        right = (x + 1) % size;
      const around =
        above[left] +
        above[x] +
        above[right] +
        row[left] +
        row[right] +
        below[left] +
        below[x] +
        below[right];
      if (around === 3 || (around === 2 && row[x] === 1)) cells[x] = 1;
    }
    return cells;
  });
}

let seed = 3;
function randomCell() {
  seed = (seed * 16807) % 2147483647;
  return seed % 3 === 0 ? 1 : 0;
}

let board = Array.from({ length: size }, () => new Uint8Array(size).map(randomCell));
for (let generation = 0; generation < 600; generation++) board = step(board);
console.log(board.reduce((alive, row) => alive + row.reduce((a, b) => a + b), 0));
