// Short slices of a list and of a string.
digits = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]
text = "a watched pot never boils"
total = 0
for (i = 0; i < 3000000; i++) {
  start = i % 8
  part = digits.slice(start, start + 4)
  total += part[0] + part[3]
  if (text.slice(start + 5, start + 8) == "pot") { total++ }
}
console.log(total)
