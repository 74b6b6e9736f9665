const products = ["sencha", "matcha", "oolong", "assam", "rooibos"];
const lines = [];
for (let i = 1; i <= 5000; i++) {
  lines.push(
    `${i},customer${(i * 37) % 400}, ${products[i % 5]} ,${(i % 9) + 1},${(i % 40) + 3}.25`,
  );
}
const csv = lines.join("\n");

function parseSale(line) {
  const cells = line.split(",");
  return { customer: cells[1], product: cells[2].trim(), amount: cells[3] * cells[4] };
}

function ranking(text, leftOut) {
  const accounts = new Map();
  for (const sale of text.split("\n").map(parseSale)) {
    if (sale.product === leftOut) continue;
    let account = accounts.get(sale.customer);
    if (!account) {
      account = { name: sale.customer, orders: 0, spent: 0 };
      accounts.set(sale.customer, account);
    }
    account.orders++;
    account.spent += sale.amount;
  }
  return [...accounts.values()]
    .sort((a, b) => b.spent - a.spent)
    .map(
      (each) => `${each.name.padEnd(14)} ${`${each.orders}`.padStart(3)} ${each.spent.toFixed(2)}`,
    )
    .join("\n");
}

let total = 0;
for (let round = 0; round < 40; round++) total += ranking(csv, products[round % 5]).length;
console.log(total);
