// Parses formulas into trees by precedence climbing, and evaluates each for several inputs.
class Constant {
  constructor(value) { this.value = value }
  evaluate(scope) { return this.value }
}
class Variable {
  constructor(name) { this.name = name }
  evaluate(scope) { return scope[this.name] }
}
class Operation {
  constructor(symbol, left, right) { this.symbol = symbol; this.left = left; this.right = right }
  evaluate(scope) {
    a = this.left.evaluate(scope)
    b = this.right.evaluate(scope)
    switch (this.symbol) {
      case "+" { return a + b }
      case "-" { return a - b }
      case "*" { return a * b }
      default { return a / b }
    }
  }
}

strength = {"+": 1, "-": 1, "*": 2, "/": 2}

function operand(tokens) {
  token = tokens.shift()
  if (token == "(") {
    inner = expression(tokens, 1)
    tokens.shift()
    return inner
  }
  if (token == "x" or token == "y") { return new Variable(token) }
  return new Constant(token.toNumber())
}

function expression(tokens, weakest) {
  tree = operand(tokens)
  while (!tokens.isEmpty() and strength.get(tokens.first(), 0) >= weakest) {
    symbol = tokens.shift()
    tree = new Operation(symbol, tree, expression(tokens, strength[symbol] + 1))
  }
  return tree
}

total = 0
for (i in 1..10000) {
  formula = expression(`( x + ${i} ) * ( y - 3 ) / 4 + x * x - ( 7 + y * 2 ) / 8`.split(" "), 1)
  for (x in 1..20) { total += formula.evaluate({x, y: i % 10}) }
}
console.log(total)
