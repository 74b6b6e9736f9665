// A method passed on as a value.
class Tally {
  constructor() {
    this.total = 0;
  }
  add(n) {
    this.total += n;
  }
}

function twice(action, n) {
  action(n);
  action(n + 1);
}
const tally = new Tally();
for (let i = 0; i < 30000000; i++) twice(tally.add.bind(tally), i % 10);
console.log(tally.total);
