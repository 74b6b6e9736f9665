// Calls that may fail, of which one in fifty does.
function withdraw(amount) {
  if (amount === 49) throw "too much";
  return amount * 2;
}
let total = 0;
let failures = 0;
for (let i = 0; i < 3000000; i++) {
  try {
    total += withdraw(i % 50);
  } catch {
    failures++;
  }
}
console.log(total, failures);
