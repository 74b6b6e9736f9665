const numbers = Array.from({ length: 5000 }, (_, i) => (i * 7) % 5000);
const names = numbers.map((n) => `name${n}`);
let total = 0;
for (let i = 0; i < 3000; i++) {
  total += numbers.indexOf(i * 2);
  if (names.includes(`name${i * 2}`)) total++;
}
console.log(total);
