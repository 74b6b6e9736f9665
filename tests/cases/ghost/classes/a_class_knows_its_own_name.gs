function make(label) {
  class Node {
    next() { return new Node() }
    label() { return label }
  }
  return {Node, all: [Node]}
}
first = make("a")
second = make("b")
console.log(new first.Node().next().label(), new second.all[0]().label()) // expect: a b
class Twice { n() { return 1 } }
class Twice extends Twice { n() { return super.n() + 1 } }
console.log(new Twice().n()) // expect: 2
