// Instances whose fields are set by the class body.
class Basket {
  items = [];
  total = 0;
  delivery = 5;
  add(price) {
    this.items.push(price);
    this.total += price;
  }
}
let takings = 0;
for (let i = 0; i < 5000000; i++) {
  const basket = new Basket();
  basket.add(i % 20);
  takings += basket.total + basket.delivery + basket.items.length;
}
console.log(takings);
