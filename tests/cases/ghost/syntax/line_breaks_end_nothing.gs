a = 1 b = 2
total = a
  + b
console.log(total) // expect: 3
doubled = [1, 2]
  .map(function (x) { return x * 2 })
  [1]
console.log(doubled) // expect: 4
function next() {
  return
    5
}
console.log(next()) // expect: 5
