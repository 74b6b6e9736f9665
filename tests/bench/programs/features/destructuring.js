// Several results, returned in a list and taken apart.
function divide(a, b) {
  return [(a - (a % b)) / b, a % b];
}
let total = 0;
for (let i = 0; i < 20000000; i++) {
  const [quotient, remainder] = divide(i, 7);
  total += (quotient % 10) + remainder;
}
console.log(total);
