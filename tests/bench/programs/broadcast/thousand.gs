// Arithmetic on lists of 1,000 numbers.
a = (0..999) / 4
b = 1000 - a
total = 0
for (round in 0..19999) { total += (a * 2 + b)[round % 1000] }
console.log(total)
