order = []
function note(name, value) {
  order.push(name)
  return value
}
xs = [1]
note("list", xs)[note("index", 0)] = note("value", 2)
console.log(order) // expect: [value, list, index]
order = []
note("list", xs)[note("index", 0)] *= note("value", 2) + 1
console.log(order, xs) // expect: [list, index, value] [6]
x = 9
x -= 1 x /= 4
console.log(x) // expect: 2
