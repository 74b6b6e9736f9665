// Cutting lines into their columns.
const lines = [];
for (let i = 0; i < 100; i++) lines.push(`${i},user ${i * 7},Kyoto,${i % 9},green tea,paid`);
let total = 0;
for (let i = 0; i < 600000; i++) {
  const columns = lines[i % 100].split(",");
  total += columns.length + columns[1].length;
}
console.log(total);
