// List methods whose callbacks allocate and change outer state.
const numbers = [];
for (let i = 0; i < 1000; i++) numbers.push((i * 37) % 101);
let total = 0;
for (let round = 0; round < 2000; round++) {
  let serial = 0;
  const kept = [];
  const tickets = numbers.map((n) => {
    serial++;
    return { serial, price: n };
  });
  tickets.forEach((ticket) => {
    if (ticket.price > 50) kept.push(ticket.serial);
  });
  total += kept.length + kept[round % 100];
}
console.log(total);
