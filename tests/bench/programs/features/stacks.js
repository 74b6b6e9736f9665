// Adding to and taking from the end of a list.
const stack = [];
let total = 0;
for (let round = 0; round < 200000; round++) {
  for (let i = 0; i < 50; i++) stack.push(i + (round % 3));
  while (stack.length > 0) {
    const top = stack.pop();
    total += top;
  }
}
console.log(total);
