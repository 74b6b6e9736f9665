// Taking a record apart by its keys.
function measure(n) {
  return { width: n % 13, height: n % 7 };
}
let total = 0;
for (let i = 0; i < 40000000; i++) {
  const { width, height: tall } = measure(i);
  total += width * tall;
}
console.log(total);
