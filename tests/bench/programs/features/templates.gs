// Making short strings from numbers and other strings.
names = ["mint", "sencha", "assam"]
total = 0
for (i = 0; i < 1000000; i++) {
  line = `order ${i}: ${i % 9} of ${names[i % 3]}`
  total += line.length()
}
console.log(total)
