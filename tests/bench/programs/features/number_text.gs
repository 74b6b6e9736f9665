// Whole numbers and fractions as text.
total = 0
for (i = 0; i < 700000; i++) { total += (i * 37).toString().length() + (i / 8).toString().length() }
console.log(total)
