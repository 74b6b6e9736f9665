class Shape {
  constructor(price) {
    this.price = price;
  }
  cost() {
    return this.area() * this.price;
  }
}
class Square extends Shape {
  constructor(side) {
    super(2);
    this.side = side;
  }
  area() {
    return this.side * this.side;
  }
}
class Triangle extends Shape {
  constructor(base, height) {
    super(3);
    this.base = base;
    this.height = height;
  }
  area() {
    return (this.base * this.height) / 2;
  }
}
class Frame extends Shape {
  constructor(outer, inner) {
    super(5);
    this.outer = outer;
    this.inner = inner;
  }
  area() {
    return this.outer.area() - this.inner.area();
  }
}

const shapes = [];
for (let i = 1; i <= 100; i++) {
  shapes.push(new Square(i), new Triangle(i, 4), new Frame(new Square(i + 2), new Triangle(i, 2)));
}
let total = 0;
for (let round = 0; round < 6000; round++) {
  for (let i = 0; i < shapes.length; i++) total += shapes[i].cost();
}
console.log(total);
