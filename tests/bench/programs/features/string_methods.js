// Splitting, joining, testing and converting short strings.
const lines = ["green,80,2", "black,95,4", "grey,90,3"];
let total = 0;
for (let i = 0; i < 400000; i++) {
  const fields = lines[i % 3].split(",");
  if (fields[0].toUpperCase().startsWith("GR")) total += Number(fields[1]);
  total += fields.join(" | ").length;
}
console.log(total);
