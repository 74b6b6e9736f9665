// Labels points by the vote of their nearest neighbours.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

samples = []
for (id = 0; id < 3000; id++) {
  x = random(1000)
  y = random(1000)
  samples.push({id, x, y, label: x + random(300) > y ? 1 : 0})
}

function vote(across, down) {
  distances = samples.map(function (p) {
    return (p.x - across) * (p.x - across) + (p.y - down) * (p.y - down)
  })
  close = samples.filter(function (p) { return distances[p.id] < 60000 })
  nearest = close.sort(function (a, b) {
    if (distances[a.id] != distances[b.id]) { return distances[a.id] - distances[b.id] }
    return a.id - b.id
  })
  return nearest.slice(0, 15).map(function (p) {
    return p.label
  }).reduce(function (a, b) {
    return a + b
  })
}

total = 0
for (i = 0; i < 500; i++) { total += vote(random(1000), random(1000)) }
console.log(total)
