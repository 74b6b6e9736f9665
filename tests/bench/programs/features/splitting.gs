// Cutting lines into their columns.
lines = []
for (i = 0; i < 100; i++) { lines.push(`${i},user ${i * 7},Kyoto,${i % 9},green tea,paid`) }
total = 0
for (i = 0; i < 600000; i++) {
  columns = lines[i % 100].split(",")
  total += columns.length() + columns[1].length()
}
console.log(total)
