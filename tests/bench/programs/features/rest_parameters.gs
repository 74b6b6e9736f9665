// A function that takes any number of arguments.
function largest(first, ...others) {
  best = first
  for (other in others) { if (other > best) { best = other } }
  return best
}

total = 0
for (i = 0; i < 5000000; i++) {
  total += largest(i % 7, 3) + largest(i % 5, i % 11, 2, i % 13)
}
console.log(total)
