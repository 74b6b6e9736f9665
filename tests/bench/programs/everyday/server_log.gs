// Parses the lines of a log, and reports on each path.
import "ghost:math"

seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

paths = ["/", "/shop", "/shop/tea", "/basket", "/help", "/account"]

function makeLine() {
  status = random(20) == 0 ? 500 : 200
  user = random(300)
  path = paths[random(6)]
  return `user${user} ${path} ${status} ${random(900)}`
}

function parse(line) {
  fields = line.split(" ")
  return {
    user: fields[0],
    path: fields[1],
    status: fields[2].toNumber(),
    time: fields[3].toNumber()
  }
}

function summarise(requests) {
  byPath = {}
  for (request in requests) {
    if (!byPath.has(request.path)) {
      byPath[request.path] = {hits: 0, errors: 0, time: 0, users: {}}
    }
    entry = byPath[request.path]
    entry.hits++
    entry.time += request.time
    entry.users[request.user] = true
    if (request.status >= 500) { entry.errors++ }
  }
  return byPath.values()
}

total = 0
for (day = 0; day < 50; day++) {
  lines = []
  for (i = 0; i < 2000; i++) { lines.push(makeLine()) }
  for (summary in summarise(lines.map(parse))) {
    total += math.floor(summary.time / summary.hits) + summary.errors + summary.users.length()
  }
}
console.log(total)
