// Searches flights, and ranks them by fare and time.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const airports = ["LHR", "NBO", "DEL", "KIX", "LIM"];
const flights = [];
for (let id = 0; id < 10000; id++) {
  const to = airports[random(5)];
  const fare = 80 + random(900);
  flights.push({ id, to, fare, stops: random(3) });
}
let total = 0;
for (let search = 0; search < 200; search++) {
  const wanted = airports[search % 5];
  const offers = flights.filter((flight) => flight.to === wanted && flight.stops <= search % 3);
  const ranked = offers.toSorted((a, b) => a.fare - b.fare || a.id - b.id);
  total += ranked
    .slice(0, 10)
    .map((flight) => flight.id)
    .reduce((a, b) => a + b);
  total += flights.find((flight) => flight.fare > 970 && flight.id > search % 5000).id;
}
console.log(total);
