// Checks tickets against draws, and against a list of cancelled ones.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

function pick(count, limit) {
  numbers = []
  while (numbers.length() < count) {
    number = 1 + random(limit)
    if (!numbers.contains(number)) { numbers.push(number) }
  }
  return numbers
}

tickets = []
for (serial = 0; serial < 3000; serial++) { tickets.push({serial, numbers: pick(6, 49)}) }
cancelled = pick(600, 3000)
total = 0
for (week = 0; week < 200; week++) {
  drawn = pick(6, 49)
  winners = tickets.filter(function (ticket) {
    return ticket.numbers.filter(function (n) { return drawn.contains(n) }).length() >= 2
  })
  total += winners.filter(function (ticket) {
    return !cancelled.contains(ticket.serial)
  }).length()
}
console.log(total)
