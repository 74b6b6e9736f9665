function note(text) {
  seen.push(text)
  return text
}

class Base { first = note("base") }
class Bare extends Base { second = note("bare") }
class Exact extends Bare {
  third = note("exact")
  constructor(a, b) { note(`${this.first} ${this.third} ${a} ${b}`) }
}
class Defaults extends Base {
  constructor(a, b = 7) { note(`${a} ${b}`) }
}
class Rest extends Base {
  constructor(...all) { note(all.join("+")) }
}
class Nested {
  inner = new Exact(1, 2)
  constructor(a) {
    note(`${a} ${this.inner.second}`)
    return 5
  }
}

function show(make) {
  seen.clear()
  make()
  console.log(seen.join(", "))
}

seen = []
show(function () { return new Bare() }) // expect: base, bare
show(function () { return new Exact(3, 4) }) // expect: base, bare, exact, base exact 3 4
show(function () { return new Defaults(3) }) // expect: base, 3 7
show(function () { return new Rest(1, 2, 3) }) // expect: base, 1+2+3
show(function () { return new Nested(9) }) // expect: base, bare, exact, base exact 1 2, 9 bare
console.log(new Nested(0).inner.third) // expect: exact
