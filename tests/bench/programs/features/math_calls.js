// The library's functions of numbers.
let total = 0;
for (let i = 0; i < 3000000; i++) {
  const angle = (i % 628) / 100;
  total +=
    Math.max(Math.sin(angle), Math.cos(angle)) + Math.min(Math.log(angle + 1), Math.sqrt(angle));
}
console.log(Math.floor(total));
