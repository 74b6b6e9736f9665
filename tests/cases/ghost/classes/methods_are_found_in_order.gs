trait First {
  who() { return "replaced" }
  who() { return "first" }
  own() { return "first" }
}
trait Second {
  who() { return "second" }
  only() { return "second" }
}
class Base {
  who() { return "base" }
  only() { return "base" }
  last() { return "base" }
}
class Mixed extends Base {
  own() { return "replaced" }
  function own() { return "class" };
  use First, Second
}
m = new Mixed
console.log(m.own(), m.who(), m.only(), m.last()) // expect: class first second base
