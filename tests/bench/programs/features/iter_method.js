// Short loops over an instance that gives its own iterator.
class Countdown {
  constructor(start) {
    this.start = start;
  }
  [Symbol.iterator]() {
    let left = this.start;
    return { next: () => (left > 0 ? { value: left--, done: false } : { value: 0, done: true }) };
  }
}
let total = 0;
for (let i = 0; i < 700000; i++) {
  for (const n of new Countdown(i % 30)) total += n;
}
console.log(total);
