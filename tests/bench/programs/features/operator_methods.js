// Arithmetic and comparison on instances, each result a new one.
class Money {
  constructor(cents) {
    this.cents = cents;
  }
  plus(other) {
    return new Money(this.cents + other.cents);
  }
  times(count) {
    return new Money(this.cents * count);
  }
  exceeds(other) {
    return this.cents > other.cents;
  }
}
const limit = new Money(100000);
let till = new Money(0);
let emptied = 0;
for (let i = 0; i < 10000000; i++) {
  till = till.plus(new Money(i % 50).times(3));
  if (till.exceeds(limit)) {
    till = new Money(0);
    emptied++;
  }
}
console.log(till.cents, emptied);
