// Methods called on numbers.
let total = 0;
for (let i = 0; i < 30000000; i++) {
  if (i % 2 === 0) total += Math.min(Math.max(Math.floor(i / 7) % 50, 10), 40);
  else total += Math.abs(9 - (i % 20));
}
console.log(total);
