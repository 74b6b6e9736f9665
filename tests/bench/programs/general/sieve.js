const limit = 250000;
let found = 0;
for (let round = 0; round < 20; round++) {
  const composite = new Uint8Array(limit);
  for (let i = 2; i < limit; i++) {
    if (!composite[i]) {
      found++;
      for (let j = i + i; j < limit; j += i) composite[j] = 1;
    }
  }
}
console.log(found);
