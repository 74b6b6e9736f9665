class Shape {
  constructor(price) { this.price = price }
  cost() { return this.area() * this.price }
}
class Square extends Shape {
  constructor(side) { super.constructor(2); this.side = side }
  area() { return this.side * this.side }
}
class Triangle extends Shape {
  constructor(base, height) { super.constructor(3); this.base = base; this.height = height }
  area() { return this.base * this.height / 2 }
}
class Frame extends Shape {
  constructor(outer, inner) { super.constructor(5); this.outer = outer; this.inner = inner }
  area() { return this.outer.area() - this.inner.area() }
}

shapes = []
for (i in 1..100) {
  shapes.push(new Square(i))
  shapes.push(new Triangle(i, 4))
  shapes.push(new Frame(new Square(i + 2), new Triangle(i, 2)))
}
total = 0
for (round in 1..6000) {
  for (shape in shapes) { total += shape.cost() }
}
console.log(total)
