class Bare {}
class Basket { items = []; total = 5 }
class Hamper extends Basket { ribbon = "red" }
class Order extends Basket {
  constructor(extra) { this.total += extra }
}

sum = 0
for (i = 0; i < 300; i++) {
  basket = new Basket()
  basket.items.push(i)
  ignoring = new Basket(1, 2)
  hamper = new Hamper()
  order = new Order(2)
  bare = new Bare()
  bare.total = 1
  sum += basket.items.length() + ignoring.total + hamper.ribbon.length() + order.total + bare.total
}
console.log(sum) // expect: 5100
