numbers = 0..99
function shifted() { return numbers.map(function (x) { y = x + offset; return y })[99] }
offset = 1
console.log(shifted()) // expect: 100

// Now the callback assigns to this `y`, where before it had one of its own.
y = 0
console.log(shifted(), y) // expect: 100 100

console.log(numbers.filter(function (x) { return x.isEven() and x > 94 })) // expect: [96, 98]
flags = numbers.map(function (x) { return {on: x == 70 ? 1 : x > 50} })
console.log(flags.findIndex(function (flag) { return flag.on and true })) // expect: 51
flags.filter(function (flag) { return flag.on and true }) // expect error: type error
