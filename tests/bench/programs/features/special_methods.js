// Indexing, searching and calling an instance.
class Ring {
  constructor() {
    this.slots = [0, 0, 0, 0, 0, 0, 0];
  }
  get(i) {
    return this.slots[i % 7];
  }
  set(i, value) {
    this.slots[i % 7] = value;
  }
  has(value) {
    return this.slots[0] === value;
  }
  call(i) {
    return this.get(i) * 2;
  }
}
const ring = new Ring();
let total = 0;
for (let i = 0; i < 10000000; i++) {
  ring.set(i, (ring.get(i + 3) + i) % 100);
  if (!ring.has(4)) total += ring.call(i);
}
console.log(total);
