// Sorting by a comparator that calls a method with a loop in it.
import "ghost:math"

class Ticket {
  constructor(number) {
    this.number = number
  }

  luck() {
    sum = 0
    left = this.number
    while (left > 0) {
      sum += left % 10
      left = math.floor(left / 10)
    }
    return sum * 10000 + this.number
  }
}

tickets = []
for (i = 0; i < 2000; i++) { tickets.push(new Ticket((i * 7919) % 9973)) }
total = 0
for (round = 0; round < 90; round++) {
  ranked = tickets.sort(function (a, b) { return a.luck() - b.luck() })
  total += ranked[round].number
}
console.log(total)
