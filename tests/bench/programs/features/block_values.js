// Conditions that give a value.
let total = 0;
for (let i = 0; i < 90000000; i++) {
  const kind = i % 5;
  const minutes = kind === 0 || kind === 1 ? 2 : kind === 2 ? 3 : 5;
  total += minutes < 3 ? minutes * 2 : minutes;
}
console.log(total);
