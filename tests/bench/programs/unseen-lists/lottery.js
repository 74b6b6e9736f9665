// Checks tickets against draws, and against a list of cancelled ones.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function pick(count, limit) {
  const numbers = [];
  while (numbers.length < count) {
    const number = 1 + random(limit);
    if (!numbers.includes(number)) numbers.push(number);
  }
  return numbers;
}
const tickets = [];
for (let serial = 0; serial < 3000; serial++) tickets.push({ serial, numbers: pick(6, 49) });
const cancelled = pick(600, 3000);
let total = 0;
for (let week = 0; week < 200; week++) {
  const drawn = pick(6, 49);
  const winners = tickets.filter(
    (ticket) => ticket.numbers.filter((n) => drawn.includes(n)).length >= 2,
  );
  total += winners.filter((ticket) => !cancelled.includes(ticket.serial)).length;
}
console.log(total);
