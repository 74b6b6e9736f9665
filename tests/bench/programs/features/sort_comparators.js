// Sorting by a comparator that calls a method with a loop in it.
class Ticket {
  constructor(number) {
    this.number = number;
  }
  luck() {
    let sum = 0;
    let left = this.number;
    while (left > 0) {
      sum += left % 10;
      left = Math.floor(left / 10);
    }
    return sum * 10000 + this.number;
  }
}
const tickets = [];
for (let i = 0; i < 2000; i++) tickets.push(new Ticket((i * 7919) % 9973));
let total = 0;
for (let round = 0; round < 90; round++) {
  const ranked = tickets.toSorted((a, b) => a.luck() - b.luck());
  total += ranked[round].number;
}
console.log(total);
