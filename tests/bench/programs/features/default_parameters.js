// Calls that leave out some arguments.
function price(amount, tax = 20, discount = 0) {
  return amount * (100 + tax) - discount;
}
let total = 0;
for (let i = 0; i < 30000000; i++) total += price(i % 9) + price(i % 5, 7) + price(2, 5, i % 3);
console.log(total);
