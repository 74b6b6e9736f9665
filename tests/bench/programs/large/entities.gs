// A game world: entities with behaviours, a grid for finding neighbours, and a bus for events.
import "ghost:math"

seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

side = 200
cellSide = 20

class Point {
  constructor(x, y) {
    this.x = x
    this.y = y
  }

  plus(other) {
    return new Point(this.x + other.x, this.y + other.y)
  }

  minus(other) {
    return new Point(this.x - other.x, this.y - other.y)
  }

  scaled(factor) {
    return new Point(this.x * factor, this.y * factor)
  }

  magnitude() {
    return math.sqrt(this.x * this.x + this.y * this.y)
  }

  distanceTo(other) {
    return this.minus(other).magnitude()
  }

  limited(most) {
    magnitude = this.magnitude()
    return magnitude > most ? this.scaled(most / magnitude) : this
  }

  wrapped() {
    return new Point((this.x + side) % side, (this.y + side) % side)
  }
}

class Crowd {
  constructor() {
    this.members = []
  }

  add(member) {
    this.members.push(member)
    return this
  }

  count() {
    return this.members.length()
  }

  each(action) {
    for (member in this.members) { action(member) }
  }

  where(test) {
    result = new Crowd()
    this.each(function (member) { if (test(member)) { result.add(member) } })
    return result
  }

  fold(start, combine) {
    total = start
    this.each(function (member) { total = combine(total, member) })
    return total
  }

  least(measure) {
    return this.fold(null, function (best, member) {
      return (best == null or measure(member) < measure(best)) ? member : best
    })
  }
}

class Grid {
  constructor(entities) {
    this.cells = {}
    entities.each(function (entity) { return this.insert(entity) })
  }

  keyOf(position) {
    return math.floor(position.x / cellSide) * 100 + math.floor(position.y / cellSide)
  }

  insert(entity) {
    key = this.keyOf(entity.position)
    if (!this.cells.has(key)) { this.cells[key] = new Crowd() }
    this.cells[key].add(entity)
  }

  visit(key, action) {
    if (this.cells.has(key)) { this.cells[key].each(action) }
  }

  around(entity) {
    found = new Crowd()
    centre = this.keyOf(entity.position)
    for (offset in [0, -1, 1, -100, 100]) {
      this.visit(centre + offset, function (other) {
        if (other.id != entity.id) {
          found.add(other)
        }
      })
    }
    return found
  }
}

class Bus {
  constructor() {
    this.listeners = {}
  }

  on(topic, listener) {
    if (!this.listeners.has(topic)) { this.listeners[topic] = new Crowd() }
    this.listeners[topic].add(listener)
  }

  emit(event) {
    this.listeners[event.topic].each(function (listener) { return listener(event) })
  }
}

// Behaviours
class Wander {
  act(entity, _neighbours) {
    x = random(21) - 10
    entity.steer(new Point(x, random(21) - 10).scaled(0.03))
  }
}

class Flock {
  act(entity, neighbours) {
    kin = neighbours.where(function (other) { return other.kind() == entity.kind() })
    if (kin.count() > 0) {
      heading = kin.fold(new Point(0, 0), function (sum, other) { return sum.plus(other.velocity) })
      entity.steer(heading.scaled(0.1 / kin.count()))
    }
  }
}

class Reaction {
  constructor(kind) {
    this.kind = kind
  }

  act(entity, neighbours) {
    candidates = neighbours.where(function (other) { return other.isLiving(this.kind) })
    nearest = candidates.least(function (other) { return entity.distanceTo(other) })
    if (nearest != null) { this.react(entity, nearest) }
  }
}

class Flee extends Reaction {
  react(entity, threat) {
    entity.steer(entity.position.minus(threat.position).limited(0.5))
  }
}

class Hunt extends Reaction {
  react(entity, prey) {
    if (entity.distanceTo(prey) < 2) {
      entity.eat(prey)
    } else {
      entity.steer(prey.position.minus(entity.position).limited(0.6))
    }
  }
}

class Tire {
  constructor(rate) {
    this.rate = rate
  }

  act(entity, _neighbours) {
    entity.energy -= this.rate * (1 + entity.velocity.magnitude())
  }
}

// Entities
class Entity {
  constructor(world) {
    this.world = world
    this.id = world.nextId()
    x = random(side)
    this.position = new Point(x, random(side))
    this.velocity = new Point(0, 0)
    this.energy = 40
  }

  isAlive() {
    return this.energy > 0
  }

  isLiving(kind) {
    return this.kind() == kind and this.isAlive()
  }

  distanceTo(other) {
    return this.position.distanceTo(other.position)
  }
}

class Plant extends Entity {
  kind() {
    return "plant"
  }

  update(_grid) {
    this.energy = math.min(this.energy + 0.5, 60)
  }

  successor() {
    return new Plant(this.world)
  }
}

class Animal extends Entity {
  constructor(world, behaviours) {
    super.constructor(world)
    this.behaviours = behaviours
  }

  steer(force) {
    this.velocity = this.velocity.plus(force).limited(this.topSpeed())
  }

  eat(prey) {
    this.world.bus.emit({topic: "meal", eater: this, energy: prey.energy})
    this.energy += prey.energy / 2
    prey.energy = 0
  }

  update(grid) {
    neighbours = grid.around(this)
    for (behaviour in this.behaviours) { behaviour.act(this, neighbours) }
    this.position = this.position.plus(this.velocity).wrapped()
  }
}

class Rabbit extends Animal {
  constructor(world) {
    super.constructor(world, [
      new Wander(),
      new Flock(),
      new Hunt("plant"),
      new Flee("fox"),
      new Tire(0.3)
    ])
  }

  kind() {
    return "rabbit"
  }

  topSpeed() {
    return 1.5
  }

  successor() {
    return new Rabbit(this.world)
  }
}

class Fox extends Animal {
  constructor(world) {
    super.constructor(world, [new Wander(), new Hunt("rabbit"), new Tire(0.4)])
  }

  kind() {
    return "fox"
  }

  topSpeed() {
    return this.energy > 20 ? 2 : 1.2
  }

  successor() {
    return new Fox(this.world)
  }
}

class World {
  constructor() {
    this.entities = new Crowd()
    this.bus = new Bus()
    this.lastId = 0
  }

  nextId() {
    this.lastId++
    return this.lastId
  }

  populate(count, create) {
    for (i = 0; i < count; i++) { this.entities.add(create(this)) }
  }

  replaceDead() {
    dead = this.entities.where(function (entity) { return !entity.isAlive() })
    this.entities = this.entities.where(function (entity) { return entity.isAlive() })
    dead.each(function (entity) {
      this.bus.emit({topic: "death", kind: entity.kind()})
      this.entities.add(entity.successor())
    })
  }

  step() {
    grid = new Grid(this.entities)
    this.entities.each(function (entity) { if (entity.isAlive()) { entity.update(grid) } })
    this.replaceDead()
  }
}

meadow = new World()
tally = {meals: 0, foxMeals: 0, starvedFoxes: 0}
meadow.bus.on("meal", function (_event) { tally.meals++ })
meadow.bus.on("meal", function (event) {
  if (event.eater.kind() == "fox") { tally.foxMeals++ }
})
meadow.bus.on("death", function (event) { if (event.kind == "fox") { tally.starvedFoxes++ } })
meadow.populate(80, function (world) { return new Plant(world) })
meadow.populate(70, function (world) { return new Rabbit(world) })
meadow.populate(12, function (world) { return new Fox(world) })
for (tick = 0; tick < 900; tick++) { meadow.step() }
console.log(meadow.lastId, tally.meals, tally.foxMeals, tally.starvedFoxes)
