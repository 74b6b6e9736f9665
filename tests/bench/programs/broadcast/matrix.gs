// Scaling a 1,000 by 1,000 matrix and adding a row to each of its rows.
offsets = (0..999) / 4
matrix = (0..999).map(function (y) { return offsets + y })
total = 0
for (round in 0..19) { total += (matrix * 2 + offsets)[round * 50][round] }
console.log(total)
