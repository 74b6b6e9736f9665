// Constructors and methods that call up through three classes.
class Drink {
  constructor(cups) {
    this.cups = cups;
  }
  price() {
    return this.cups * 3;
  }
}

class Coffee extends Drink {
  constructor(cups, shots) {
    super(cups);
    this.shots = shots;
  }
  price() {
    return super.price() + this.shots;
  }
}

class Latte extends Coffee {
  constructor(cups) {
    super(cups, 2);
    this.milk = 1;
  }
  price() {
    return super.price() + this.milk;
  }
}
let total = 0;
for (let i = 0; i < 10000000; i++) total += new Latte(i % 4).price();
console.log(total);
