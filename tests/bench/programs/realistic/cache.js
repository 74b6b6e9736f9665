function unlink(entry) {
  entry.older.newer = entry.newer;
  entry.newer.older = entry.older;
}

class Cache {
  entries = new Map();
  misses = 0;

  constructor(capacity, load) {
    this.capacity = capacity;
    this.load = load;
    this.ends = { key: null, value: null, older: null, newer: null };
    this.ends.older = this.ends;
    this.ends.newer = this.ends;
  }

  fetch(key) {
    const ends = this.ends;
    let entry = this.entries.get(key);
    if (entry) {
      unlink(entry);
    } else {
      if (this.misses >= this.capacity) {
        this.entries.delete(ends.newer.key);
        unlink(ends.newer);
      }
      this.misses++;
      entry = { key, value: this.load(key), older: null, newer: null };
      this.entries.set(key, entry);
    }
    entry.older = ends.older;
    entry.newer = ends;
    ends.older.newer = entry;
    ends.older = entry;
    return entry.value;
  }
}

const cache = new Cache(1000, (path) => path.length);
let seed = 13;
let total = 0;
for (let request = 0; request < 500000; request++) {
  seed = (seed * 16807) % 2147483647;
  const page = (seed % 4 === 0 ? seed % 9973 : seed % 701) | 0;
  total += cache.fetch(`/pages/${page}`);
}
console.log(total, cache.misses);
