// Parses the lines of a log, and reports on each path.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const paths = ["/", "/shop", "/shop/tea", "/basket", "/help", "/account"];

function makeLine() {
  const status = random(20) === 0 ? 500 : 200;
  const user = random(300);
  const path = paths[random(6)];
  return `user${user} ${path} ${status} ${random(900)}`;
}

function parse(line) {
  const fields = line.split(" ");
  return { user: fields[0], path: fields[1], status: Number(fields[2]), time: Number(fields[3]) };
}

function summarise(requests) {
  const byPath = new Map();
  for (const request of requests) {
    if (!byPath.has(request.path))
      byPath.set(request.path, { hits: 0, errors: 0, time: 0, users: new Map() });
    const entry = byPath.get(request.path);
    entry.hits++;
    entry.time += request.time;
    entry.users.set(request.user, true);
    if (request.status >= 500) entry.errors++;
  }
  return [...byPath.values()];
}
let total = 0;
for (let day = 0; day < 50; day++) {
  const lines = [];
  for (let i = 0; i < 2000; i++) lines.push(makeLine());
  for (const summary of summarise(lines.map(parse)))
    total += Math.floor(summary.time / summary.hits) + summary.errors + summary.users.size;
}
console.log(total);
