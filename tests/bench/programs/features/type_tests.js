// Choosing by the type of a value.
const values = [1, "two", true, 4.5, "five", null, 7];
let total = 0;
for (let i = 0; i < 20000000; i++) {
  const value = values[i % 7];
  if (typeof value === "number") total += value;
  else if (typeof value === "string") total += value.length;
}
console.log(total);
