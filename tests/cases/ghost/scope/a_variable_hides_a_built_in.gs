function f() {
  type = "mine"
  return type
}
console.log(f(), type(1)) // expect: mine number
type = 3
console.log(type) // expect: 3
