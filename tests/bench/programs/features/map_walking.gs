// Visiting each key and value of a map.
stock = {}
for (i = 0; i < 500; i++) { stock[`item${i}`] = i % 17 }
total = 0
for (round = 0; round < 20000; round++) {
  for (name, count in stock) { total += name.length() * count }
}
console.log(total)
