// Loops over iterators that are closures, one feeding another.
function upTo(limit) {
  let n = 0;
  return () => (n < limit ? ++n : null);
}

function keeping(source, test) {
  return () => {
    for (let n = source(); n !== null; n = source()) {
      if (test(n)) return n;
    }
    return null;
  };
}
const next = keeping(upTo(20000000), (n) => n % 5 !== 0);
let total = 0;
for (let n = next(); n !== null; n = next()) total += n % 12;
console.log(total);
