// Ranges that go down, skip, or have a step known only at run time.
let total = 0;
for (let i = 0; i < 400000; i++) {
  for (let n = 100; n > 0; n -= 2) total += n % 7;
  const step = 1 + (i % 5);
  for (let n = 0; n <= 200; n += step) total += n % 3;
}
console.log(total);
