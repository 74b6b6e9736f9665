// A simulator of logic circuits, which runs a counter that feeds an accumulator.
class Bundle {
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
  each(action) {
    for (const item of this.items) action(item);
  }
  fold(start, combine) {
    let total = start;
    for (const item of this.items) total = combine(total, item);
    return total;
  }
  all(test) {
    for (const item of this.items) {
      if (!test(item)) return false;
    }
    return true;
  }
  any(test) {
    return !this.all((item) => !test(item));
  }
}

function generate(count, make) {
  const bundle = new Bundle();
  for (let i = 0; i < count; i++) bundle.add(make(i));
  return bundle;
}

function pairOf(first, second) {
  return new Bundle().add(first).add(second);
}

class Transition {
  constructor(wire, level) {
    this.wire = wire;
    this.level = level;
  }
  apply() {
    this.wire.drive(this.level);
  }
}

class Timeline {
  constructor() {
    this.slots = generate(8, (_i) => new Bundle());
    this.now = 0;
    this.waiting = 0;
  }
  schedule(delay, transition) {
    this.slots.item((this.now + delay) % 8).add(transition);
    this.waiting++;
  }
  advance() {
    this.now++;
    const due = this.slots.item(this.now % 8);
    this.slots.items[this.now % 8] = new Bundle();
    this.waiting -= due.count;
    due.each((transition) => transition.apply());
  }
  settle() {
    while (this.waiting > 0) this.advance();
  }
}

class Wire {
  constructor() {
    this.high = false;
    this.readers = new Bundle();
  }
  get bit() {
    return this.high ? 1 : 0;
  }
  connect(reader) {
    this.readers.add(reader);
  }
  drive(level) {
    if (level !== this.high) {
      this.high = level;
      this.readers.each((reader) => reader.notice(this));
    }
  }
}

class Bus {
  constructor(wires) {
    this.wires = wires;
  }
  get width() {
    return this.wires.count;
  }
  wire(index) {
    return this.wires.item(index);
  }
  read() {
    const sum = this.wires.fold({ value: 0, weight: 1 }, (total, wire) => {
      return { value: total.value + total.weight * wire.bit, weight: total.weight * 2 };
    });
    return sum.value;
  }
}

// Parts
class Gate {
  constructor(inputs) {
    this.inputs = inputs;
    this.output = new Wire();
    this.timeline = null;
  }
  delay() {
    return 2;
  }
  mount(timeline) {
    this.timeline = timeline;
    this.inputs.each((wire) => wire.connect(this));
    this.notice(null);
    return this.output;
  }
  notice(_wire) {
    this.timeline.schedule(this.delay(), new Transition(this.output, this.level()));
  }
}

class AndGate extends Gate {
  level() {
    return this.inputs.all((wire) => wire.high);
  }
}

class NandGate extends AndGate {
  delay() {
    return 1;
  }
  level() {
    return !super.level();
  }
}

class OrGate extends Gate {
  level() {
    return this.inputs.any((wire) => wire.high);
  }
}

class XorGate extends Gate {
  delay() {
    return 3;
  }
  level() {
    return this.inputs.fold(0, (ones, wire) => ones + wire.bit) % 2 === 1;
  }
}

class FlipFlop {
  constructor(timeline, clock) {
    this.timeline = timeline;
    this.data = null;
    this.output = new Wire();
    clock.connect(this);
  }
  notice(clock) {
    if (clock.high) this.timeline.schedule(1, new Transition(this.output, this.data.high));
  }
}

class Probe {
  constructor(wire) {
    this.edges = 0;
    wire.connect(this);
  }
  notice(_wire) {
    this.edges++;
  }
}

class Register {
  constructor(board, width) {
    this.cells = generate(width, (_i) => new FlipFlop(board.timeline, board.clock));
    this.output = new Bus(generate(width, (i) => this.cells.item(i).output));
  }
  feed(bus) {
    for (let i = 0; i < bus.width; i++) this.cells.item(i).data = bus.wire(i);
  }
}

class Board {
  constructor() {
    this.timeline = new Timeline();
    this.clock = new Wire();
    this.ground = new Wire();
    this.supply = this.inverse(this.ground);
  }
  place(gate) {
    return gate.mount(this.timeline);
  }
  inverse(a) {
    return this.place(new NandGate(new Bundle().add(a)));
  }
  both(a, b) {
    return this.place(new AndGate(pairOf(a, b)));
  }
  either(a, b) {
    return this.place(new OrGate(pairOf(a, b)));
  }
  differ(a, b) {
    return this.place(new XorGate(pairOf(a, b)));
  }
  halfAdder(a, b) {
    return { sum: this.differ(a, b), carry: this.both(a, b) };
  }
  fullAdder(a, b, carry) {
    const first = this.halfAdder(a, b);
    const second = this.halfAdder(first.sum, carry);
    return { sum: second.sum, carry: this.either(first.carry, second.carry) };
  }
  adder(a, b) {
    let carry = this.ground;
    return new Bus(
      generate(a.width, (i) => {
        const stage = this.fullAdder(a.wire(i), b.wire(i), carry);
        carry = stage.carry;
        return stage.sum;
      }),
    );
  }
  selector(choice, a, b) {
    const other = this.inverse(choice);
    return new Bus(
      generate(a.width, (i) => {
        return this.either(this.both(choice, a.wire(i)), this.both(other, b.wire(i)));
      }),
    );
  }
  negated(bus) {
    return new Bus(generate(bus.width, (i) => this.inverse(bus.wire(i))));
  }
  constant(width, value) {
    return new Bus(
      generate(width, (_i) => {
        const odd = value % 2 === 1;
        value = Math.floor(value / 2);
        return odd ? this.supply : this.ground;
      }),
    );
  }
  tick() {
    this.timeline.settle();
    this.clock.drive(true);
    this.timeline.settle();
    this.clock.drive(false);
  }
}
const bench = new Board();
const counter = new Register(bench, 16);
const accumulator = new Register(bench, 16);
counter.feed(bench.adder(counter.output, bench.constant(16, 1237)));
const operand = bench.selector(
  counter.output.wire(2),
  counter.output,
  bench.negated(counter.output),
);
accumulator.feed(bench.adder(accumulator.output, operand));
const probes = generate(16, (i) => new Probe(accumulator.output.wire(i)));
let checksum = 0;
for (let cycle = 0; cycle < 5000; cycle++) {
  bench.tick();
  checksum = (checksum * 31 + accumulator.output.read()) % 1000003;
}
console.log(
  checksum,
  bench.timeline.now,
  probes.fold(0, (edges, probe) => edges + probe.edges),
);
