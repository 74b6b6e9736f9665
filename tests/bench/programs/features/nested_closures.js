// Closures that make closures, and reach two levels out.
function line(slope) {
  return (offset) => (x) => slope * x + offset;
}
let total = 0;
for (let i = 0; i < 8000000; i++) {
  const through = line(i % 5);
  const height = through(i % 3);
  total += height(2) + height(7);
}
console.log(total);
