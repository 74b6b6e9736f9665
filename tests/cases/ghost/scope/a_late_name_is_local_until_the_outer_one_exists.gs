function fill() {
  cache = "set"
  cache += "!"
  return cache
}
console.log(fill()) // expect: set!
cache = "empty"
console.log(fill(), cache) // expect: set! set!

function outer() {
  function inner() { seen = "inner" }
  inner()
  seen = "outer"
  first = seen
  inner()
  return [first, seen]
}
console.log(outer()) // expect: [outer, inner]
