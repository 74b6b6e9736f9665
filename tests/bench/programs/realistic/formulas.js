class Constant {
  constructor(value) {
    this.value = value;
  }
  evaluate() {
    return this.value;
  }
}
class Variable {
  constructor(name) {
    this.name = name;
  }
  evaluate(scope) {
    return scope[this.name];
  }
}
class Operation {
  constructor(symbol, left, right) {
    this.symbol = symbol;
    this.left = left;
    this.right = right;
  }
  evaluate(scope) {
    const a = this.left.evaluate(scope),
      b = this.right.evaluate(scope);
    switch (this.symbol) {
      case "+":
        return a + b;
      case "-":
        return a - b;
      case "*":
        return a * b;
      default:
        return a / b;
    }
  }
}

const strength = { "+": 1, "-": 1, "*": 2, "/": 2 };

function operand(tokens) {
  const token = tokens.shift();
  if (token === "(") {
    const inner = expression(tokens, 1);
    tokens.shift();
    return inner;
  }
  return token === "x" || token === "y" ? new Variable(token) : new Constant(Number(token));
}

function expression(tokens, weakest) {
  let tree = operand(tokens);
  while (tokens.length > 0 && (strength[tokens[0]] ?? 0) >= weakest) {
    const symbol = tokens.shift();
    tree = new Operation(symbol, tree, expression(tokens, strength[symbol] + 1));
  }
  return tree;
}

let total = 0;
for (let i = 1; i <= 10000; i++) {
  const formula = expression(
    `( x + ${i} ) * ( y - 3 ) / 4 + x * x - ( 7 + y * 2 ) / 8`.split(" "),
    1,
  );
  for (let x = 1; x <= 20; x++) total += formula.evaluate({ x, y: i % 10 });
}
console.log(total);
