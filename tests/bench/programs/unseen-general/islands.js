// Joins random pairs into sets, and counts the sets that remain.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

class Sets {
  constructor(count) {
    this.parents = [];
    this.weights = [];
    this.remaining = count;
    for (let i = 0; i < count; i++) {
      this.parents.push(i);
      this.weights.push(1);
    }
  }
  root(item) {
    while (this.parents[item] !== item) {
      this.parents[item] = this.parents[this.parents[item]];
      item = this.parents[item];
    }
    return item;
  }
  attach(small, large) {
    this.parents[small] = large;
    this.weights[large] += this.weights[small];
    this.remaining--;
  }
  unite(a, b) {
    const first = this.root(a);
    const second = this.root(b);
    if (first !== second) {
      if (this.weights[first] < this.weights[second]) this.attach(first, second);
      else this.attach(second, first);
    }
  }
}
let total = 0;
for (let round = 0; round < 30; round++) {
  const sets = new Sets(20000);
  for (let pair = 0; pair < 25000; pair++) sets.unite(random(20000), random(20000));
  total += sets.remaining;
}
console.log(total);
