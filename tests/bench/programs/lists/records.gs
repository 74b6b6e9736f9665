regions = ["north", "south", "east", "west"]
orders = (0..19999).map(function (i) {
  return {id: i, region: regions[i % 4], price: i % 97, units: i % 5}
})
total = 0
for (round in 0..199) {
  region = regions[round % 4]
  total += orders
    .filter(function (o) { return o.region == region and o.price > 20 })
    .map(function (o) { return o.price * o.units })
    .reduce(function (sum, x) { return sum + x })
  total += orders.find(function (o) { return o.id == round * 100 }).price
}
console.log(total)
