// A hot loop replaces entries of the map that it walks, and still sees them as they were.
stock = {}
for (i = 0; i < 400; i++) { stock[`item${i}`] = 1 }
seen = 0
words = 0
for (round = 1; round <= 30; round++) {
  for (name, count in stock) {
    stock["item399"] = round + 1
    seen += count
    if (type([name, count, stock, true, type][round % 5]) == "string") { words++ }
  }
}
console.log(seen, words) // expect: 12435 2400
