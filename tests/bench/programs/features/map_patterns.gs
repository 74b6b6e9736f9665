// Taking a record apart by its keys.
function measure(n) { return {width: n % 13, height: n % 7} }

total = 0
for (i = 0; i < 40000000; i++) {
  {width, height: tall} = measure(i)
  total += width * tall
}
console.log(total)
