// Static methods, as helpers and as factories.
class Span {
  constructor(seconds) {
    this.seconds = seconds;
  }
  static minutes(count) {
    return new Span(count * 60);
  }
  static longer(a, b) {
    return a.seconds > b.seconds ? a : b;
  }
}
let total = 0;
for (let i = 0; i < 10000000; i++)
  total += Span.longer(Span.minutes(i % 7), Span.minutes(i % 5)).seconds;
console.log(total);
