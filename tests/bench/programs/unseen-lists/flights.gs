// Searches flights, and ranks them by fare and time.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

airports = ["LHR", "NBO", "DEL", "KIX", "LIM"]
flights = []
for (id = 0; id < 10000; id++) {
  to = airports[random(5)]
  fare = 80 + random(900)
  flights.push({id, to, fare, stops: random(3)})
}
total = 0
for (search = 0; search < 200; search++) {
  wanted = airports[search % 5]
  offers = flights.filter(function (flight) {
    return flight.to == wanted and flight.stops <= search % 3
  })
  ranked = offers.sort(function (a, b) {
    if (a.fare != b.fare) { return a.fare - b.fare }
    return a.id - b.id
  })
  total += ranked.slice(0, 10).map(function (flight) {
    return flight.id
  }).reduce(function (a, b) {
    return a + b
  })
  total += flights.find(function (flight) {
    return flight.fare > 970 and flight.id > search % 5000
  }).id
}
console.log(total)
