import math, { sqrt, cbrt } from "ghost:math"
class Stack {
  push(x) { return "pushed" }
  pop() { return "popped" }
  shift() { return "shifted" }
  length() { return "long" }
  abs() { return "absolute" }
}
function ends(xs) { return [xs.push(3), xs.pop(), xs.shift(), xs.length(), xs.pop(), xs.pop(), xs.shift()] }
for (pass in 1..2) { console.log(ends([1, 2]), ends(new Stack())[3]) }
// expect: [3, 3, 1, 1, 2, null, null] long
// expect: [3, 3, 1, 1, 2, null, null] long

console.log(["é", "ab", [1], {a: 1, b: 2}, "éé", {length: function () { return 9 }}].map(function (x) { return x.length() }))
// expect: [1, 2, 1, 2, 2, 9]
console.log([-1, -2, new Stack(), -3].map(function (x) { return x.abs() })) // expect: [1, 2, absolute, 3]
console.log([4, 9, [16], 25].map(function (x) { return math.sqrt(x) })) // expect: [2, 3, [4], 5]

// A map's own function takes the place of the one that the site has seen.
tools = {root: sqrt}
function root(x) { return tools.root(x) }
console.log(root(4), root(9), root([1])) // expect: 2 3 [1]
tools.root = cbrt
console.log(root(8), root(27)) // expect: 2 3
