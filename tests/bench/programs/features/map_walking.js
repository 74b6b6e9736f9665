// Visiting each key and value of a map.
const stock = new Map();
for (let i = 0; i < 500; i++) stock.set(`item${i}`, i % 17);
let total = 0;
for (let round = 0; round < 20000; round++) {
  for (const [name, count] of stock) total += name.length * count;
}
console.log(total);
