// A query engine: trees of operators pass rows on, and test them by trees of expressions.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

class Row {
  constructor(cells) {
    this.cells = cells;
  }
  cell(index) {
    return this.cells[index];
  }
  joinedTo(other) {
    return new Row(this.cells.concat(other.cells));
  }
}

class Bag {
  constructor() {
    this.items = [];
  }
  add(item) {
    this.items.push(item);
    return this;
  }
  each(action) {
    for (const item of this.items) action(item);
  }
  collect(transform) {
    const result = new Bag();
    this.each((item) => result.add(transform(item)));
    return result;
  }
  toRow() {
    return new Row(this.items);
  }
}

class Index {
  constructor(create) {
    this.create = create;
    this.buckets = new Map();
    this.order = new Bag();
  }
  bucket(key) {
    if (!this.buckets.has(key)) {
      const create = this.create;
      this.buckets.set(key, create());
      this.order.add(key);
    }
    return this.buckets.get(key);
  }
  ifPresent(key, action) {
    if (this.buckets.has(key)) action(this.buckets.get(key));
  }
  each(action) {
    this.order.each((key) => action(key, this.buckets.get(key)));
  }
}

function bagOf(items) {
  const bag = new Bag();
  for (const item of items) bag.add(item);
  return bag;
}

// Expressions
class Expression {
  times(other) {
    return new Product(this, other);
  }
  above(value) {
    return new Greater(this, new Constant(value));
  }
  equals(value) {
    return new Equal(this, new Constant(value));
  }
  also(other) {
    return new Both(this, other);
  }
}

class Column extends Expression {
  constructor(index) {
    super();
    this.index = index;
  }
  valueIn(row) {
    return row.cell(this.index);
  }
}

class Constant extends Expression {
  constructor(value) {
    super();
    this.value = value;
  }
  valueIn(_row) {
    return this.value;
  }
}

class Binary extends Expression {
  constructor(left, right) {
    super();
    this.left = left;
    this.right = right;
  }
  valueIn(row) {
    return this.combine(this.left.valueIn(row), this.right.valueIn(row));
  }
}

class Product extends Binary {
  combine(a, b) {
    return a * b;
  }
}

class Greater extends Binary {
  combine(a, b) {
    return a > b;
  }
}

class Equal extends Binary {
  combine(a, b) {
    return a === b;
  }
}

class Both extends Binary {
  valueIn(row) {
    return this.left.valueIn(row) && this.right.valueIn(row);
  }
}

// Aggregates
class Count {
  constructor() {
    this.total = 0;
  }
  accept(_row) {
    this.total++;
  }
  result() {
    return this.total;
  }
}

class Sum extends Count {
  constructor(expression) {
    super();
    this.expression = expression;
  }
  accept(row) {
    this.total += this.expression.valueIn(row);
  }
}

class Largest extends Sum {
  accept(row) {
    this.total = Math.max(this.total, this.expression.valueIn(row));
  }
}

class Mean {
  constructor(expression) {
    this.sum = new Sum(expression);
    this.count = new Count();
  }
  accept(row) {
    this.sum.accept(row);
    this.count.accept(row);
  }
  result() {
    return Math.floor(this.sum.result() / this.count.result());
  }
}

// Operators
class Plan {
  where(condition) {
    return new Selection(this, condition);
  }
  select(expressions) {
    return new Projection(this, bagOf(expressions));
  }
  joinOn(other, ours, theirs) {
    return new HashJoin(this, other, ours, theirs);
  }
  groupBy(key, makeAggregates) {
    return new Grouping(this, key, makeAggregates);
  }
  top(count, key) {
    return new Top(this, count, key);
  }
  checksum() {
    let sum = 0;
    this.produce((row) => {
      for (const cell of row.cells) sum = (sum * 31 + cell) % 1000003;
    });
    return sum;
  }
}

class Table extends Plan {
  constructor() {
    super();
    this.rows = new Bag();
  }
  insert(cells) {
    this.rows.add(new Row(cells));
  }
  produce(consume) {
    this.rows.each(consume);
  }
}

class Selection extends Plan {
  constructor(source, condition) {
    super();
    this.source = source;
    this.condition = condition;
  }
  produce(consume) {
    this.source.produce((row) => {
      if (this.condition.valueIn(row)) consume(row);
    });
  }
}

class Projection extends Plan {
  constructor(source, expressions) {
    super();
    this.source = source;
    this.expressions = expressions;
  }
  project(row) {
    return this.expressions.collect((expression) => expression.valueIn(row)).toRow();
  }
  produce(consume) {
    this.source.produce((row) => consume(this.project(row)));
  }
}

class HashJoin extends Plan {
  constructor(left, right, leftKey, rightKey) {
    super();
    this.left = left;
    this.right = right;
    this.leftKey = leftKey;
    this.rightKey = rightKey;
  }
  buildIndex() {
    const index = new Index(() => new Bag());
    this.right.produce((row) => {
      index.bucket(this.rightKey.valueIn(row)).add(row);
    });
    return index;
  }
  produce(consume) {
    const index = this.buildIndex();
    this.left.produce((row) => {
      index.ifPresent(this.leftKey.valueIn(row), (partners) => {
        partners.each((partner) => consume(row.joinedTo(partner)));
      });
    });
  }
}

class Grouping extends Plan {
  constructor(source, key, makeAggregates) {
    super();
    this.source = source;
    this.key = key;
    this.makeAggregates = makeAggregates;
  }
  produce(consume) {
    const groups = new Index(this.makeAggregates);
    this.source.produce((row) => {
      groups.bucket(this.key.valueIn(row)).each((aggregate) => aggregate.accept(row));
    });
    groups.each((key, aggregates) => {
      const results = aggregates.collect((aggregate) => aggregate.result());
      consume(results.add(key).toRow());
    });
  }
}

class Top extends Plan {
  constructor(source, count, key) {
    super();
    this.source = source;
    this.count = count;
    this.key = key;
  }
  outranks(row, other) {
    return this.key.valueIn(row) > this.key.valueIn(other);
  }
  place(best, row) {
    let position = best.length;
    while (position > 0 && this.outranks(row, best[position - 1])) {
      if (position < this.count) best[position] = best[position - 1];
      position--;
    }
    if (position < this.count) best[position] = row;
  }
  produce(consume) {
    const best = [];
    this.source.produce((row) => this.place(best, row));
    for (const row of best) consume(row);
  }
}

function column(index) {
  return new Column(index);
}

class Shop {
  constructor() {
    this.customers = new Table();
    this.products = new Table();
    this.orders = new Table();
    const tiers = ["gold", "silver", "plain"];
    for (let id = 0; id < 200; id++) this.customers.insert([id, random(12), tiers[random(3)]]);
    for (let id = 0; id < 80; id++) this.products.insert([id, 2 + random(60)]);
    for (let id = 0; id < 2000; id++)
      this.orders.insert([id, random(200), random(80), 1 + random(9)]);
  }
  pricedOrders() {
    return this.orders.joinOn(this.products, column(2), column(0));
  }
  bestCustomers(least) {
    const cost = column(3).times(column(5));
    const large = this.pricedOrders().where(cost.above(least));
    const spending = large.groupBy(column(1), () => bagOf([new Sum(cost), new Count()]));
    return spending.top(10, column(0));
  }
  regions(tier) {
    const chosen = this.customers.where(column(2).equals(tier));
    const sales = this.orders.joinOn(chosen, column(1), column(0));
    return sales.groupBy(column(5), () => {
      return bagOf([new Mean(column(3)), new Largest(column(2)), new Count()]);
    });
  }
  bulkOrders(least) {
    const bulk = this.orders.where(column(3).above(least).also(column(2).above(10)));
    return bulk.select([column(0), column(3).times(new Constant(12))]);
  }
}
const shop = new Shop();
let total = 0;
for (let round = 0; round < 100; round++) {
  total += shop.bestCustomers(round % 90).checksum();
  total += shop.regions(round % 2 === 0 ? "gold" : "plain").checksum();
  total += shop.bulkOrders(round % 7).checksum();
}
console.log(total);
