// Log summary: from lines of text to requests, failures and times for each page.
import { countBy, groupBy, max, mean, partition } from "steep:lists"
import { lines, match, number } from "steep:text"

log = `GET /menu 200 12ms
POST /order 500 340ms
GET /menu 200 18ms
-- restarted --
POST /order 201 96ms
GET /about 404 3ms`

matches = lines(log).map(function (line) { return match(line, "^\w+ (\S+) (\d+) (\d+)ms$") });
[understood, skipped] = partition(matches, function (found) { return found != null })
requests = understood.map(function (m) { return {page: m[1], status: m[2], ms: number(m[3])} })
function time(request) { return request.ms }

for (page, visits in groupBy(requests, function (request) { return request.page })) {
  console.log(`${page}: ${visits.length()} requests, ${mean(visits, time)} ms on average`)
}
console.log("Statuses:", countBy(requests, function (request) { return request.status }))
console.log("Slowest:", max(requests, time))
console.log("Lines skipped:", skipped.length())
