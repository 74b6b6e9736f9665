// A function that takes any number of arguments.
function largest(first, ...others) {
  let best = first;
  for (const other of others) {
    if (other > best) best = other;
  }
  return best;
}
let total = 0;
for (let i = 0; i < 5000000; i++) total += largest(i % 7, 3) + largest(i % 5, i % 11, 2, i % 13);
console.log(total);
