twice = [function double(x) { return x * 2 }]
console.log(double(2), twice[0](3)) // expect: 4 6
function maybe(should) {
  should ? function made() { return "made" } : null
  return made()
}
console.log(maybe(true)) // expect: made
maybe(false) // expect error: `made` is not defined
