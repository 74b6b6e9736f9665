const numbers = Array.from({ length: 20000 }, (_, i) => (i * 7919) % 100003);
let total = 0;
for (let round = 0; round < 16; round++) {
  const words = numbers.join(",").split(",").sort();
  total += words.join(" ").length + Number(words[round * 1000]);
}
console.log(total);
