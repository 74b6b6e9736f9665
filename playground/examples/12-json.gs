// JSON to JSON: join orders to their prices, and write a bill for each customer.
import { decode, encode } from "steep:json"
import { groupBy, indexBy, sum, unique } from "steep:lists"

shop = decode(`{
  "teas": [{"name": "assam", "price": 3.5}, {"name": "sencha", "price": 5}],
  "orders": [
    {"customer": "Ines", "tea": "sencha", "count": 2},
    {"customer": "Tomo", "tea": "assam", "count": 1},
    {"customer": "Ines", "tea": "assam", "count": 3},
    {"customer": "Tomo", "tea": "assam", "count": 4}
  ]
}`)

teas = indexBy(shop.teas, function (tea) { return tea.name })
bills = []
for (customer, orders in groupBy(shop.orders, function (order) { return order.customer })) {
  total = sum(orders, function (order) { return order.count * teas[order.tea].price })
  names = unique(orders.map(function (order) { return order.tea }))
  bills.push({customer: customer, teas: names, total: total})
}
console.log(encode(bills, 2))
