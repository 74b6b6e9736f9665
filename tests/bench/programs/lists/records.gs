regions = ["north", "south", "east", "west"]
orders = (0..19999).map(function (i) {
  return {id: i, region: regions[i % 4], price: i % 97, units: i % 5}
})
total = 0
for (round in 0..199) 
  region = regions[round % 4]
  total += orders
    .filter((o) => o.region == region)
    .map((o) => o.price * o.units)
    .reduce((sum, x) => sum + x)
  total += orders.find((o) => o.id == round * 100).price
console.log(total)
