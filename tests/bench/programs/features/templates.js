// Making short strings from numbers and other strings.
const names = ["mint", "sencha", "assam"];
let total = 0;
for (let i = 0; i < 1000000; i++) {
  const line = `order ${i}: ${i % 9} of ${names[i % 3]}`;
  total += line.length;
}
console.log(total);
