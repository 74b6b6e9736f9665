const regions = ["north", "south", "east", "west"];
const orders = Array.from({ length: 20000 }, (_, i) => ({
  id: i,
  region: regions[i % 4],
  price: i % 97,
  units: i % 5,
}));
let total = 0;
for (let round = 0; round < 200; round++) {
  const region = regions[round % 4];
  total += orders
    .filter((o) => o.region === region && o.price > 20)
    .map((o) => o.price * o.units)
    .reduce((sum, x) => sum + x);
  total += orders.find((o) => o.id === round * 100).price;
}
console.log(total);
