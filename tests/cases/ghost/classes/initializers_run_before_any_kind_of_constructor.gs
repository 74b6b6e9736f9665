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

function show(instance) {
  console.log(seen.join(", "))
  while (seen.length() > 0) { seen.pop() }
}

seen = []
show(new Bare()) // expect: base, bare
show(new Exact(3, 4)) // expect: base, bare, exact, base exact 3 4
show(new Defaults(3)) // expect: base, 3 7
show(new Rest(1, 2, 3)) // expect: base, 1+2+3
show(new Nested(9)) // expect: base, bare, exact, base exact 1 2, 9 bare
console.log(new Nested(0).inner.third) // expect: exact
