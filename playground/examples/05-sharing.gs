// One list in two places: why fill and slice can surprise you.

// fill puts the very same list in every place.
baskets = [null, null, null].fill([])
baskets[0].push("leaf")
console.log(baskets)

// slice makes a new outer list, but shares the inner ones.
board = [[1, 2], [3, 4]]
backup = board.slice(0)
board[0][0] = 99
console.log(backup)

// Assignment copies nothing at all.
same = board
same.pop()
console.log(board)
