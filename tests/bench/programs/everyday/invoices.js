// Prices orders, applies discounts, and totals them by customer.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const catalogue = [
  { name: "kettle", price: 3499, taxed: true },
  { name: "sencha", price: 899, taxed: false },
  { name: "teapot", price: 2250, taxed: true },
  { name: "biscuits", price: 199, taxed: false },
];

function makeOrder(id) {
  const lines = [];
  const count = 1 + random(5);
  for (let i = 0; i < count; i++) {
    const product = catalogue[random(4)];
    lines.push({ product, quantity: 1 + random(6) });
  }
  return { id, customer: `customer ${random(60)}`, lines };
}

function lineTotal(line) {
  const net = line.product.price * line.quantity;
  return line.product.taxed ? net + Math.floor(net / 5) : net;
}

function invoiceFor(order) {
  const subtotal = order.lines.map(lineTotal).reduce((a, b) => a + b);
  const discount = subtotal > 20000 ? Math.floor(subtotal / 10) : 0;
  return { customer: order.customer, due: subtotal - discount, discounted: discount > 0 };
}
let largest = 0;
let discounts = 0;
for (let month = 0; month < 200; month++) {
  const invoices = [];
  for (let id = 0; id < 1000; id++) invoices.push(invoiceFor(makeOrder(id)));
  const owed = new Map();
  for (const invoice of invoices)
    owed.set(invoice.customer, (owed.get(invoice.customer) ?? 0) + invoice.due);
  for (const due of [...owed.values()]) largest = Math.max(largest, due);
  discounts += invoices.filter((invoice) => invoice.discounted).length;
}
console.log(largest, discounts);
