// The most valuable load, by dynamic programming, and the items that make it up.
import "ghost:math"

function pack(items, capacity) {
  table = [math.zeros(capacity + 1)]
  for (item in items) {
    previous = table.last()
    row = []
    for (room in 0..capacity) {
      best = previous[room]
      if (item.weight <= room) { best = math.max(best, previous[room - item.weight] + item.value) }
      row.push(best)
    }
    table.push(row)
  }

  chosen = []
  left = capacity
  for (i = items.length(); i > 0; i--) {
    if (table[i][left] != table[i - 1][left]) {
      chosen.push(items[i - 1])
      left -= items[i - 1].weight
    }
  }
  return chosen
}

goods = (1..100).map(function (i) { return {weight: (i * 37) % 61 + 5, value: (i * 53) % 89 + 1} })
total = 0
for (round in 1..60) {
  for (packed in pack(goods, 1000 + round)) { total += packed.value }
}
console.log(total)
