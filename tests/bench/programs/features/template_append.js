// Growing a string by a template that starts with it.
let total = 0;
for (let round = 0; round < 2000; round++) {
  let log = "";
  for (let i = 0; i < 2000; i++) log = `${log}${i % 3 === 0},${i};`;
  total += log.length;
}
console.log(total);
