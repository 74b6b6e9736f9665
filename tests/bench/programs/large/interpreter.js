// A tree-walking interpreter for a small language of expressions, with its scanner and parser.
class Sequence {
  constructor() {
    this.items = [];
  }
  get count() {
    return this.items.length;
  }
  add(item) {
    this.items.push(item);
    return this;
  }
  item(index) {
    return this.items[index];
  }
  collect(transform) {
    const result = new Sequence();
    for (const item of this.items) result.add(transform(item));
    return result;
  }
  eachWithIndex(action) {
    for (let i = 0; i < this.count; i++) action(this.items[i], i);
  }
}

class Scope {
  constructor(parent) {
    this.parent = parent;
    this.bindings = new Map();
  }
  define(name, value) {
    this.bindings.set(name, value);
    return this;
  }
  lookUp(name) {
    if (this.bindings.has(name)) return this.bindings.get(name);
    return this.parent.lookUp(name);
  }
}

// Values
class Whole {
  constructor(number) {
    this.number = number;
  }
  isTrue() {
    return this.number !== 0;
  }
  describe() {
    return `${this.number}`;
  }
}

class Empty {
  isTrue() {
    return false;
  }
  describe() {
    return ".";
  }
}

class Pair {
  constructor(head, tail) {
    this.head = head;
    this.tail = tail;
  }
  isTrue() {
    return true;
  }
  describe() {
    return `${this.head.describe()},${this.tail.describe()}`;
  }
}

class Primitive {
  constructor(action) {
    this.action = action;
  }
  apply(values) {
    const action = this.action;
    return action(values);
  }
}

class Arithmetic {
  constructor(combine) {
    this.combine = combine;
  }
  apply(values) {
    const combine = this.combine;
    return new Whole(combine(values.item(0).number, values.item(1).number));
  }
}

class Closure {
  constructor(lambda, scope) {
    this.lambda = lambda;
    this.scope = scope;
  }
  apply(values) {
    const scope = new Scope(this.scope);
    this.lambda.parameters.eachWithIndex((name, i) => scope.define(name, values.item(i)));
    return this.lambda.body.evaluate(scope);
  }
}

// The tree
class Literal {
  constructor(value) {
    this.value = value;
  }
  evaluate(_scope) {
    return this.value;
  }
}

class Variable {
  constructor(name) {
    this.name = name;
  }
  evaluate(scope) {
    return scope.lookUp(this.name);
  }
}

class Choice {
  constructor(test, ifTrue, ifFalse) {
    this.test = test;
    this.ifTrue = ifTrue;
    this.ifFalse = ifFalse;
  }
  evaluate(scope) {
    const branch = this.test.evaluate(scope).isTrue() ? this.ifTrue : this.ifFalse;
    return branch.evaluate(scope);
  }
}

class Lambda {
  constructor(parameters, body) {
    this.parameters = parameters;
    this.body = body;
  }
  evaluate(scope) {
    return new Closure(this, scope);
  }
}

class Binding {
  constructor(name, value, body) {
    this.name = name;
    this.value = value;
    this.body = body;
  }
  evaluate(scope) {
    const inner = new Scope(scope);
    inner.define(this.name, this.value.evaluate(inner));
    return this.body.evaluate(inner);
  }
}

class Call {
  constructor(callee, operands) {
    this.callee = callee;
    this.operands = operands;
  }
  evaluate(scope) {
    const values = this.operands.collect((operand) => operand.evaluate(scope));
    return this.callee.evaluate(scope).apply(values);
  }
}

// Reading source text
class Token {
  constructor(text) {
    this.text = text;
  }
  get isNumber() {
    return this.text.charAt(0) >= "0" && this.text.charAt(0) <= "9";
  }
  matches(text) {
    return this.text === text;
  }
}

class Scanner {
  constructor(source) {
    this.source = source;
    this.position = 0;
  }
  get atEnd() {
    return this.position >= this.source.length;
  }
  get letter() {
    return this.source.charAt(this.position);
  }
  atBracket() {
    return this.letter === "(" || this.letter === ")";
  }
  skipWhile(test) {
    while (!this.atEnd && test()) this.position++;
  }
  scan() {
    this.skipWhile(() => this.letter === " ");
    if (this.atEnd) return null;
    const start = this.position;
    if (this.atBracket()) this.position++;
    else this.skipWhile(() => this.letter !== " " && !this.atBracket());
    return new Token(this.source.substring(start, this.position));
  }
}

class Parser {
  constructor(source) {
    this.scanner = new Scanner(source);
    this.current = this.scanner.scan();
  }
  advance() {
    const token = this.current;
    this.current = this.scanner.scan();
    return token;
  }
  accept(text) {
    if (!this.current.matches(text)) return false;
    this.advance();
    return true;
  }
  untilClosed(parseItem) {
    const items = new Sequence();
    while (!this.accept(")")) items.add(parseItem());
    return items;
  }
  closed(node) {
    this.accept(")");
    return node;
  }
  atom() {
    const token = this.advance();
    if (token.isNumber) return new Literal(new Whole(Number(token.text)));
    return new Variable(token.text);
  }
  choice() {
    const test = this.expression();
    const ifTrue = this.expression();
    return this.closed(new Choice(test, ifTrue, this.expression()));
  }
  lambda() {
    this.accept("(");
    const parameters = this.untilClosed(() => this.advance().text);
    return this.closed(new Lambda(parameters, this.expression()));
  }
  binding() {
    const name = this.advance().text;
    const value = this.expression();
    return new Binding(name, value, this.closed(this.expression()));
  }
  expression() {
    if (!this.accept("(")) return this.atom();
    if (this.accept("if")) return this.choice();
    if (this.accept("fn")) return this.lambda();
    if (this.accept("let")) return this.binding();
    const callee = this.expression();
    return new Call(
      callee,
      this.untilClosed(() => this.expression()),
    );
  }
}

function standardScope() {
  const scope = new Scope(null);
  scope.define("+", new Arithmetic((a, b) => a + b));
  scope.define("-", new Arithmetic((a, b) => a - b));
  scope.define("*", new Arithmetic((a, b) => a * b));
  scope.define("%", new Arithmetic((a, b) => a % b));
  scope.define("<", new Arithmetic((a, b) => (a < b ? 1 : 0)));
  scope.define("none", new Empty());
  scope.define("pair", new Primitive((values) => new Pair(values.item(0), values.item(1))));
  scope.define("head", new Primitive((values) => values.item(0).head));
  scope.define("tail", new Primitive((values) => values.item(0).tail));
  return scope;
}
const program = [
  "(let span (fn (a b) (if (< a b) (pair a (span (+ a 1) b)) none))",
  "(let each (fn (f xs) (if xs (pair (f (head xs)) (each f (tail xs))) none))",
  "(let sum (fn (xs) (if xs (+ (head xs) (sum (tail xs))) 0))",
  "(let gcd (fn (a b) (if b (gcd b (% a b)) a))",
  "(let fib (fn (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))",
  "(pair (fib 12) (pair (sum (each (fn (n) (gcd (* n n) seed)) (span 1 60))) none)))))))",
].join(" ");
let total = 0;
let last = "";
for (let round = 0; round < 300; round++) {
  const tree = new Parser(program).expression();
  const result = tree.evaluate(standardScope().define("seed", new Whole(360 + round)));
  total += result.tail.head.number;
  last = result.describe();
}
console.log(total, last);
