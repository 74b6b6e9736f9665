// A least-recently-used cache: a map over a doubly linked list.
class Cache {
  entries = {}
  misses = 0

  constructor(capacity, load) {
    this.capacity = capacity
    this.load = load
    this.ends = {key: null, value: null, older: null, newer: null}
    this.ends.older = this.ends
    this.ends.newer = this.ends
  }

  unlink(entry) {
    entry.older.newer = entry.newer
    entry.newer.older = entry.older
  }

  fetch(key) {
    ends = this.ends
    entry = this.entries[key]
    if (entry != null) {
      this.unlink(entry)
    } else {
      if (this.misses >= this.capacity) {
        this.entries.remove(ends.newer.key)
        this.unlink(ends.newer)
      }
      this.misses++
      load = this.load
      entry = {key, value: load(key), older: null, newer: null}
      this.entries[key] = entry
    }
    entry.older = ends.older
    entry.newer = ends
    ends.older.newer = entry
    ends.older = entry
    return entry.value
  }
}

cache = new Cache(1000, function (path) { return path.length() })
seed = 13
total = 0
for (request in 1..500000) {
  seed = (seed * 16807) % 2147483647
  page = seed % 4 == 0 ? seed % 9973 : seed % 701
  total += cache.fetch(`/pages/${page}`)
}
console.log(total, cache.misses)
