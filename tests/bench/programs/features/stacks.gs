// Adding to and taking from the end of a list.
stack = []
total = 0
for (round = 0; round < 200000; round++) {
  for (i = 0; i < 50; i++) { stack.push(i + round % 3) }
  while (stack.length() > 0) {
    top = stack.pop()
    total += top
  }
}
console.log(total)
