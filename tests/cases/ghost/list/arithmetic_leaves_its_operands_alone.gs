row = [1, 2]
grid = [row, row]
console.log(grid * 2 + grid * 3 - row) // expect: [[4, 8], [4, 8]]
console.log(row * 2 + grid, [row, row] + 1, 1 - row * 2) // expect: [[3, 6], [3, 6]] [[2, 3], [2, 3]] [-1, -3]
alias = row
alias += 1
console.log(row, grid, alias) // expect: [1, 2] [[1, 2], [1, 2]] [2, 3]
stretched = [[0], [0]] + row
stretched[0][0] = 9
console.log(stretched) // expect: [[9, 2], [1, 2]]
