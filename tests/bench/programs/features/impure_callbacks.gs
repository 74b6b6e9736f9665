// List methods whose callbacks allocate and change outer state.
numbers = []
for (i = 0; i < 1000; i++) { numbers.push((i * 37) % 101) }
total = 0
for (round = 0; round < 2000; round++) {
  serial = 0
  kept = []
  tickets = numbers.map(function (n) {
    serial++
    return {serial, price: n}
  })
  tickets.each(function (ticket) {
    if (ticket.price > 50) { kept.push(ticket.serial) }
  })
  total += kept.length() + kept[round % 100]
}
console.log(total)
