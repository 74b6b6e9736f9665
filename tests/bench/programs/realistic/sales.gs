// Reads comma-separated sales, totals them by customer and formats a ranking.
products = ["sencha", "matcha", "oolong", "assam", "rooibos"]
csv = (1..5000).map(function (i) {
  return `${i},customer${(i * 37) % 400}, ${products[i % 5]} ,${i % 9 + 1},${i % 40 + 3}.25`
}).join("\n")

function parseSale(line) {
  [id, customer, product, units, price] = line.split(",")
  return {customer, product: product.trim(), amount: units.toNumber() * price.toNumber()}
}

function ranking(text, leftOut) {
  accounts = {}
  for (sale in text.split("\n").map(parseSale)) {
    if (sale.product == leftOut) { continue }
    if (!accounts.has(sale.customer)) {
      accounts[sale.customer] = {name: sale.customer, orders: 0, spent: 0}
    }
    account = accounts[sale.customer]
    account.orders++
    account.spent += sale.amount
  }
  return accounts.values()
    .sort(function (a, b) { return b.spent - a.spent })
    .map(function (each) { return "%-14s %3d %.2f".format(each.name, each.orders, each.spent) })
    .join("\n")
}

total = 0
for (round in 0..39) { total += ranking(csv, products[round % 5]).length() }
console.log(total)
