// Regular expressions on short lines.
const lines = ["GET /tea/12 200", "POST /cart 500", "GET /tea/7/reviews/31 404"];
let total = 0;
for (let i = 0; i < 700000; i++) {
  const line = lines[i % 3];
  if (/^GET /.test(line)) total += line.match(/\d+/g).length;
}
console.log(total);
