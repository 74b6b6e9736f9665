// Regular expressions on short lines.
lines = ["GET /tea/12 200", "POST /cart 500", "GET /tea/7/reviews/31 404"]
total = 0
for (i = 0; i < 700000; i++) {
  line = lines[i % 3]
  if (line.matches("^GET ")) { total += line.findAll("\d+").length() }
}
console.log(total)
