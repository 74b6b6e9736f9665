order = []
function note(name) {
  order.push(name)
  return name
}
trait Tagged { tag = note("trait") }
class Base {
  tag = note("base")
  items = []
  constructor(x) { note("constructor") return 5 }
}
class Child extends Base {
  tag = note("child")
  between() {}
  copy = this.tag
  use Tagged
}
child = new Child(note("argument"))
console.log(order, child.copy) // expect: [argument, base, trait, child, constructor] child
child.items.push(1)
console.log(new Child(1).items, new Base(1).tag) // expect: [] base
