// The lists are empty only once the loop is hot.
total = 0
missing = 0
for (round = 0; round < 30000; round++) {
  stack = round < 29000 ? [round % 3, 5, 7] : [2]
  label = round < 29500 ? "stack" : ""
  stack.pop()
  if (stack.isEmpty() and stack.first() == null and stack.last() == null) { missing++ }
  while (!stack.isEmpty()) {
    total += stack.first() * 10 + stack.last()
    stack.shift()
  }
  if (label.isEmpty()) { missing++ }
}
console.log(total, missing) // expect: 2029990 1500
