// Whole numbers and fractions as text.
let total = 0;
for (let i = 0; i < 700000; i++) total += String(i * 37).length + String(i / 8).length;
console.log(total);
