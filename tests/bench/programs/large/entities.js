// A game world: entities with behaviours, a grid for finding neighbours, and a bus for events.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const side = 200;
const cellSide = 20;

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Point(this.x + other.x, this.y + other.y);
  }
  minus(other) {
    return new Point(this.x - other.x, this.y - other.y);
  }
  scaled(factor) {
    return new Point(this.x * factor, this.y * factor);
  }
  magnitude() {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }
  distanceTo(other) {
    return this.minus(other).magnitude();
  }
  limited(most) {
    const magnitude = this.magnitude();
    return magnitude > most ? this.scaled(most / magnitude) : this;
  }
  wrapped() {
    return new Point((this.x + side) % side, (this.y + side) % side);
  }
}

class Crowd {
  constructor() {
    this.members = [];
  }
  add(member) {
    this.members.push(member);
    return this;
  }
  count() {
    return this.members.length;
  }
  each(action) {
    for (const member of this.members) action(member);
  }
  where(test) {
    const result = new Crowd();
    this.each((member) => {
      if (test(member)) result.add(member);
    });
    return result;
  }
  fold(start, combine) {
    let total = start;
    this.each((member) => {
      total = combine(total, member);
    });
    return total;
  }
  least(measure) {
    return this.fold(null, (best, member) => {
      return best === null || measure(member) < measure(best) ? member : best;
    });
  }
}

class Grid {
  constructor(entities) {
    this.cells = new Map();
    entities.each((entity) => this.insert(entity));
  }
  keyOf(position) {
    return Math.floor(position.x / cellSide) * 100 + Math.floor(position.y / cellSide);
  }
  insert(entity) {
    const key = this.keyOf(entity.position);
    if (!this.cells.has(key)) this.cells.set(key, new Crowd());
    this.cells.get(key).add(entity);
  }
  visit(key, action) {
    if (this.cells.has(key)) this.cells.get(key).each(action);
  }
  around(entity) {
    const found = new Crowd();
    const centre = this.keyOf(entity.position);
    for (const offset of [0, -1, 1, -100, 100]) {
      this.visit(centre + offset, (other) => {
        if (other.id !== entity.id) found.add(other);
      });
    }
    return found;
  }
}

class Bus {
  constructor() {
    this.listeners = new Map();
  }
  on(topic, listener) {
    if (!this.listeners.has(topic)) this.listeners.set(topic, new Crowd());
    this.listeners.get(topic).add(listener);
  }
  emit(event) {
    this.listeners.get(event.topic).each((listener) => listener(event));
  }
}

// Behaviours
class Wander {
  act(entity, _neighbours) {
    const x = random(21) - 10;
    entity.steer(new Point(x, random(21) - 10).scaled(0.03));
  }
}

class Flock {
  act(entity, neighbours) {
    const kin = neighbours.where((other) => other.kind() === entity.kind());
    if (kin.count() > 0) {
      const heading = kin.fold(new Point(0, 0), (sum, other) => sum.plus(other.velocity));
      entity.steer(heading.scaled(0.1 / kin.count()));
    }
  }
}

class Reaction {
  constructor(kind) {
    this.kind = kind;
  }
  act(entity, neighbours) {
    const candidates = neighbours.where((other) => other.isLiving(this.kind));
    const nearest = candidates.least((other) => entity.distanceTo(other));
    if (nearest !== null) this.react(entity, nearest);
  }
}

class Flee extends Reaction {
  react(entity, threat) {
    entity.steer(entity.position.minus(threat.position).limited(0.5));
  }
}

class Hunt extends Reaction {
  react(entity, prey) {
    if (entity.distanceTo(prey) < 2) entity.eat(prey);
    else entity.steer(prey.position.minus(entity.position).limited(0.6));
  }
}

class Tire {
  constructor(rate) {
    this.rate = rate;
  }
  act(entity, _neighbours) {
    entity.energy -= this.rate * (1 + entity.velocity.magnitude());
  }
}

// Entities
class Entity {
  constructor(world) {
    this.world = world;
    this.id = world.nextId();
    const x = random(side);
    this.position = new Point(x, random(side));
    this.velocity = new Point(0, 0);
    this.energy = 40;
  }
  isAlive() {
    return this.energy > 0;
  }
  isLiving(kind) {
    return this.kind() === kind && this.isAlive();
  }
  distanceTo(other) {
    return this.position.distanceTo(other.position);
  }
}

class Plant extends Entity {
  kind() {
    return "plant";
  }
  update(_grid) {
    this.energy = Math.min(this.energy + 0.5, 60);
  }
  successor() {
    return new Plant(this.world);
  }
}

class Animal extends Entity {
  constructor(world, behaviours) {
    super(world);
    this.behaviours = behaviours;
  }
  steer(force) {
    this.velocity = this.velocity.plus(force).limited(this.topSpeed());
  }
  eat(prey) {
    this.world.bus.emit({ topic: "meal", eater: this, energy: prey.energy });
    this.energy += prey.energy / 2;
    prey.energy = 0;
  }
  update(grid) {
    const neighbours = grid.around(this);
    for (const behaviour of this.behaviours) behaviour.act(this, neighbours);
    this.position = this.position.plus(this.velocity).wrapped();
  }
}

class Rabbit extends Animal {
  constructor(world) {
    super(world, [new Wander(), new Flock(), new Hunt("plant"), new Flee("fox"), new Tire(0.3)]);
  }
  kind() {
    return "rabbit";
  }
  topSpeed() {
    return 1.5;
  }
  successor() {
    return new Rabbit(this.world);
  }
}

class Fox extends Animal {
  constructor(world) {
    super(world, [new Wander(), new Hunt("rabbit"), new Tire(0.4)]);
  }
  kind() {
    return "fox";
  }
  topSpeed() {
    return this.energy > 20 ? 2 : 1.2;
  }
  successor() {
    return new Fox(this.world);
  }
}

class World {
  constructor() {
    this.entities = new Crowd();
    this.bus = new Bus();
    this.lastId = 0;
  }
  nextId() {
    this.lastId++;
    return this.lastId;
  }
  populate(count, create) {
    for (let i = 0; i < count; i++) this.entities.add(create(this));
  }
  replaceDead() {
    const dead = this.entities.where((entity) => !entity.isAlive());
    this.entities = this.entities.where((entity) => entity.isAlive());
    dead.each((entity) => {
      this.bus.emit({ topic: "death", kind: entity.kind() });
      this.entities.add(entity.successor());
    });
  }
  step() {
    const grid = new Grid(this.entities);
    this.entities.each((entity) => {
      if (entity.isAlive()) entity.update(grid);
    });
    this.replaceDead();
  }
}
const meadow = new World();
const tally = { meals: 0, foxMeals: 0, starvedFoxes: 0 };
meadow.bus.on("meal", (_event) => {
  tally.meals++;
});
meadow.bus.on("meal", (event) => {
  if (event.eater.kind() === "fox") tally.foxMeals++;
});
meadow.bus.on("death", (event) => {
  if (event.kind === "fox") tally.starvedFoxes++;
});
meadow.populate(80, (world) => new Plant(world));
meadow.populate(70, (world) => new Rabbit(world));
meadow.populate(12, (world) => new Fox(world));
for (let tick = 0; tick < 900; tick++) meadow.step();
console.log(meadow.lastId, tally.meals, tally.foxMeals, tally.starvedFoxes);
