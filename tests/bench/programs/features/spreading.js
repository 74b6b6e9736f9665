// Spreading a list into a list and into a call.
function volume(width, height, depth) {
  return width * height * depth;
}
let total = 0;
for (let i = 0; i < 1000000; i++) {
  const base = [i % 7, i % 5];
  const box = [...base, 3];
  total += volume(...box) + volume(2, ...base);
}
console.log(total);
