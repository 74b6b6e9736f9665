// Broadcasting: arithmetic on whole lists, with shapes that stretch.

sales = [[12, 7, 3], [9, 11, 4], [15, 6, 8]]
prices = [2, 3, 5]

// A row is used again for every row.
takings = sales * prices

// A number stretches over everything.
unsold = 20 - sales

// A column and a row stretch each other.
table = [[1], [2], [3]] * (1..4)

console.log(takings)
console.log(unsold)
console.log(table)
