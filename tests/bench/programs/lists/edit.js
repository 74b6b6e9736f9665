const items = Array.from({ length: 2000 }, (_, i) => i);
let total = 0;
for (let i = 0; i < 12000; i++) {
  items.splice((i * 37) % 2000, 0, i);
  total += items.splice((i * 101) % 2000, 1)[0];
}
console.log(total);
