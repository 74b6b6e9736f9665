// Labels points by the vote of their nearest neighbours.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const samples = [];
for (let id = 0; id < 3000; id++) {
  const x = random(1000);
  const y = random(1000);
  samples.push({ id, x, y, label: x + random(300) > y ? 1 : 0 });
}

function vote(across, down) {
  const distances = samples.map(
    (p) => (p.x - across) * (p.x - across) + (p.y - down) * (p.y - down),
  );
  const close = samples.filter((p) => distances[p.id] < 60000);
  const nearest = close.toSorted((a, b) => distances[a.id] - distances[b.id] || a.id - b.id);
  return nearest
    .slice(0, 15)
    .map((p) => p.label)
    .reduce((a, b) => a + b);
}
let total = 0;
for (let i = 0; i < 500; i++) total += vote(random(1000), random(1000));
console.log(total);
