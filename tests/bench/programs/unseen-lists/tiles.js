// Brightens a picture held as rows, rolls it sideways, and flattens it to count its pixels.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
let picture = [];
for (let y = 0; y < 100; y++) {
  const pixels = [];
  for (let x = 0; x < 160; x++) pixels.push(random(256));
  picture.push(pixels);
}
let total = 0;
for (let frame = 0; frame < 50; frame++) {
  const shift = 1 + (frame % 100);
  picture = picture.map((row) => row.slice(shift).concat(row.slice(0, shift)));
  const brightened = picture.flatMap((row) => row.map((level) => Math.min(255, level + shift)));
  total += brightened.filter((level) => level === 255).length + brightened[frame % 1000];
}
console.log(total);
