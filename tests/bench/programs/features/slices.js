// Short slices of a list and of a string.
const digits = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8];
const text = "a watched pot never boils";
let total = 0;
for (let i = 0; i < 3000000; i++) {
  const start = i % 8;
  const part = digits.slice(start, start + 4);
  total += part[0] + part[3];
  if (text.substring(start + 5, start + 8) === "pot") total++;
}
console.log(total);
