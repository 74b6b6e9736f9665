// Splitting, joining, testing and converting short strings.
lines = ["green,80,2", "black,95,4", "grey,90,3"]
total = 0
for (i = 0; i < 400000; i++) {
  fields = lines[i % 3].split(",")
  if (fields[0].toUpperCase().startsWith("GR")) { total += fields[1].toNumber() }
  total += fields.join(" | ").length()
}
console.log(total)
