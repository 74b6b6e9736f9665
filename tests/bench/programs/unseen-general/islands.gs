// Joins random pairs into sets, and counts the sets that remain.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

class Sets {
  constructor(count) {
    this.parents = []
    this.weights = []
    this.remaining = count
    for (i = 0; i < count; i++) {
      this.parents.push(i)
      this.weights.push(1)
    }
  }

  root(item) {
    while (this.parents[item] != item) {
      this.parents[item] = this.parents[this.parents[item]]
      item = this.parents[item]
    }
    return item
  }

  attach(small, large) {
    this.parents[small] = large
    this.weights[large] += this.weights[small]
    this.remaining--
  }

  unite(a, b) {
    first = this.root(a)
    second = this.root(b)
    if (first != second) {
      if (this.weights[first] < this.weights[second]) {
        this.attach(first, second)
      } else {
        this.attach(second, first)
      }
    }
  }
}

total = 0
for (round = 0; round < 30; round++) {
  sets = new Sets(20000)
  for (pair = 0; pair < 25000; pair++) { sets.unite(random(20000), random(20000)) }
  total += sets.remaining
}
console.log(total)
