// Cleans a sensor's readings, and measures their spread.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const readings = [];
for (let i = 0; i < 20000; i++) readings.push(random(1200) - 100);
let total = 0;
for (let round = 0; round < 50; round++) {
  const valid = readings
    .filter((raw) => raw >= round % 50 && raw < 1000)
    .map((raw) => raw / 8 - 20);
  const mean = valid.reduce((a, b) => a + b) / valid.length;
  const squares = valid.map((degrees) => (degrees - mean) * (degrees - mean));
  const spread = Math.sqrt(squares.reduce((a, b) => a + b) / valid.length);
  total += valid.filter((degrees) => Math.abs(degrees - mean) > spread).length;
}
console.log(total);
