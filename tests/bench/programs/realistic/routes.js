function push(heap, entry) {
  let at = heap.length;
  while (at > 0) {
    const parent = (at - 1) >> 1;
    if (heap[parent].cost <= entry.cost) break;
    heap[at] = heap[parent];
    at = parent;
  }
  heap[at] = entry;
}

function pop(heap) {
  const top = heap[0],
    last = heap.pop(),
    size = heap.length;
  let at = 0;
  while (2 * at + 1 < size) {
    let child = 2 * at + 1;
    if (child + 1 < size && heap[child + 1].cost < heap[child].cost) child++;
    if (last.cost <= heap[child].cost) break;
    heap[at] = heap[child];
    at = child;
  }
  if (size > 0) heap[at] = last;
  return top;
}

function distances(roads, start) {
  const best = new Int32Array(roads.length).fill(2 ** 31 - 1);
  const heap = [{ town: start, cost: 0 }];
  best[start] = 0;
  while (heap.length > 0) {
    const here = pop(heap);
    if (here.cost > best[here.town]) continue;
    for (const road of roads[here.town]) {
      const cost = here.cost + road.length;
      if (cost < best[road.to]) {
        best[road.to] = cost;
        push(heap, { town: road.to, cost });
      }
    }
  }
  return best;
}

const towns = 4000;
const roads = [];
let seed = 7;
for (let town = 0; town < towns; town++) {
  roads.push([{ to: (town + 1) % towns, length: 500 }]);
  for (let i = 0; i < 4; i++) {
    seed = (seed * 16807) % 2147483647;
    roads[town].push({ to: (seed % towns) | 0, length: ((seed % 97) + 1) | 0 });
  }
}
let total = 0;
for (let start = 0; start < 30; start++) total += distances(roads, start).reduce((a, b) => a + b);
console.log(total);
