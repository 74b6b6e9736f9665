// A solver for constraints on whole numbers, which narrows domains and searches, and three puzzles.
class Domain {
  constructor(options) {
    this.options = options
  }

  count() {
    return this.options.length()
  }

  isEmpty() {
    return this.count() == 0
  }

  isFixed() {
    return this.count() == 1
  }

  lowest() {
    return this.options[0]
  }

  highest() {
    return this.options[this.count() - 1]
  }

  allows(value) {
    return this.options.contains(value)
  }

  keeping(test) {
    return new Domain(this.options.filter(test))
  }

  each(action) {
    for (option in this.options) { action(option) }
  }
}

function between(low, high) {
  options = []
  for (option = low; option <= high; option++) { options.push(option) }
  return new Domain(options)
}

class Stack {
  constructor() {
    this.items = []
  }

  add(item) {
    this.items.push(item)
  }

  depth() {
    return this.items.length()
  }

  each(action) {
    for (item in this.items) { action(item) }
  }

  unwindTo(depth, action) {
    while (this.depth() > depth) {
      action(this.items.pop())
    }
  }

  smallest(test, measure) {
    best = null
    this.each(function (item) {
      if (test(item) and (best == null or measure(item) < measure(best))) {
        best = item
      }
    })
    return best
  }
}

class Change {
  constructor(variable) {
    this.variable = variable
    this.domain = variable.domain
  }

  undo() {
    this.variable.domain = this.domain
  }
}

class Variable {
  constructor(solver, domain) {
    this.solver = solver
    this.domain = domain
    this.watchers = new Stack()
  }

  isFixed() {
    return this.domain.isFixed()
  }

  lowest() {
    return this.domain.lowest()
  }

  highest() {
    return this.domain.highest()
  }

  narrow(test) {
    narrower = this.domain.keeping(test)
    if (narrower.isEmpty()) {
      this.solver.fail()
    } else if (narrower.count() < this.domain.count()) {
      this.changeTo(narrower)
    }
  }

  changeTo(domain) {
    this.solver.trail.add(new Change(this))
    this.domain = domain
    this.watchers.each(function (constraint) { return this.solver.schedule(constraint) })
  }

  fix(value) {
    this.narrow(function (option) { return option == value })
  }

  exclude(value) {
    if (this.domain.allows(value)) {
      this.narrow(function (option) { return option != value })
    }
  }

  confine(low, high) {
    if (this.lowest() < low or this.highest() > high) {
      this.narrow(function (option) { return option >= low and option <= high })
    }
  }
}

// Constraints
class Constraint {
  constructor(variables) {
    this.variables = variables
    this.waiting = false
  }

  attach() {
    for (variable in this.variables) { variable.watchers.add(this) }
  }

  first() {
    return this.variables[0]
  }

  second() {
    return this.variables[1]
  }
}

class Apart extends Constraint {
  constructor(a, b, gap) {
    super.constructor([a, b])
    this.gap = gap
  }

  repel(settled, other) {
    if (settled.isFixed()) {
      other.exclude(settled.lowest() + this.gap)
      other.exclude(settled.lowest() - this.gap)
    }
  }

  propagate() {
    this.repel(this.first(), this.second())
    this.repel(this.second(), this.first())
  }
}

class Before extends Constraint {
  constructor(a, b, lead) {
    super.constructor([a, b])
    this.lead = lead
  }

  propagate() {
    this.first().confine(0, this.second().highest() - this.lead)
    this.second().confine(this.first().lowest() + this.lead, 1000)
  }
}

class Distinct extends Constraint {
  claim(owner) {
    value = this.variables[owner].lowest()
    this.variables.each(function (variable, index) {
      if (index != owner) {
        variable.exclude(value)
      }
    })
  }

  propagate() {
    this.variables.each(function (variable, index) {
      if (variable.isFixed()) {
        this.claim(index)
      }
    })
  }
}

class Total extends Constraint {
  constructor(variables, target) {
    super.constructor(variables)
    this.target = target
  }

  sum(measure) {
    return this.variables.reduce(function (total, variable) {
      return total + measure(variable)
    }, 0)
  }

  propagate() {
    room = this.target - this.sum(function (variable) { return variable.lowest() })
    excess = this.sum(function (variable) { return variable.highest() }) - this.target
    for (variable in this.variables) {
      variable.confine(variable.highest() - excess, variable.lowest() + room)
    }
  }
}

class Relation extends Constraint {
  constructor(a, b, holds) {
    super.constructor([a, b])
    this.holds = holds
  }

  propagate() {
    holds = this.holds
    this.first().narrow(function (a) {
      return this.second().domain.options.some(function (b) { return holds(a, b) })
    })
    this.second().narrow(function (b) {
      return this.first().domain.options.some(function (a) { return holds(a, b) })
    })
  }
}

class Solver {
  constructor() {
    this.variables = new Stack()
    this.agenda = new Stack()
    this.trail = new Stack()
    this.failed = false
    this.guesses = 0
  }

  declare(count, low, high) {
    declared = []
    for (i = 0; i < count; i++) {
      variable = new Variable(this, between(low, high))
      this.variables.add(variable)
      declared.push(variable)
    }
    return declared
  }

  post(constraint) {
    constraint.attach()
    this.schedule(constraint)
  }

  schedule(constraint) {
    if (!constraint.waiting) {
      constraint.waiting = true
      this.agenda.add(constraint)
    }
  }

  fail() {
    this.failed = true
  }

  settle() {
    this.agenda.unwindTo(0, function (constraint) {
      constraint.waiting = false
      if (!this.failed) { constraint.propagate() }
    })
    return !this.failed
  }

  tightest() {
    return this.variables.smallest(function (variable) {
      return !variable.isFixed()
    }, function (variable) {
      return variable.domain.count()
    })
  }

  guess(variable, value, report) {
    mark = this.trail.depth()
    this.guesses++
    variable.fix(value)
    this.search(report)
    this.trail.unwindTo(mark, function (change) { return change.undo() })
    this.failed = false
  }

  search(report) {
    if (this.settle()) {
      open = this.tightest()
      if (open == null) {
        report()
      } else {
        open.domain.each(function (value) { return this.guess(open, value, report) })
      }
    }
  }
}

// Puzzles
class Queens {
  describe(solver) {
    rows = solver.declare(7, 1, 7)
    solver.post(new Distinct(rows))
    for (i = 0; i < 7; i++) {
      for (j = i + 1; j < 7; j++) { solver.post(new Apart(rows[i], rows[j], j - i)) }
    }
    return rows
  }
}

class MagicSquare {
  describe(solver) {
    cells = solver.declare(9, 1, 9)
    solver.post(new Distinct(cells))
    for (i = 0; i < 3; i++) {
      solver.post(new Total(cells.slice(i * 3, i * 3 + 3), 15))
      solver.post(new Total([cells[i], cells[i + 3], cells[i + 6]], 15))
    }
    solver.post(new Total([cells[0], cells[4], cells[8]], 15))
    solver.post(new Total([cells[2], cells[4], cells[6]], 15))
    return cells
  }
}

class Timetable {
  describe(solver) {
    talks = solver.declare(6, 1, 8)
    solver.post(new Distinct(talks))
    solver.post(new Before(talks[0], talks[1], 2))
    solver.post(new Before(talks[1], talks[2], 1))
    solver.post(new Before(talks[3], talks[4], 3))
    solver.post(new Apart(talks[2], talks[5], 1))
    solver.post(new Relation(talks[0], talks[5], function (a, b) { return (a + b) % 3 == 0 }))
    return talks
  }
}

solutions = 0
checksum = 0
guesses = 0

function solve(puzzle) {
  solver = new Solver()
  unknowns = puzzle.describe(solver)
  solver.search(function () {
    solutions++
    for (unknown in unknowns) {
      checksum = (checksum * 7 + unknown.lowest()) % 1000003
    }
  })
  guesses += solver.guesses
}

for (round = 0; round < 70; round++) {
  for (puzzle in [new Queens(), new MagicSquare(), new Timetable()]) { solve(puzzle) }
}
console.log(solutions, guesses, checksum)
