class Counter {
  constructor() { this.count = 3 }
  count() { return this.count + 1 }
  plain() { return "needs no this" }
}
c = new Counter()
console.log(c.count, c.count(), c.missing) // expect: 3 4 null
plain = c.plain
console.log(plain()) // expect: needs no this
c.missing = 1
console.log(c.missing) // expect: 1
