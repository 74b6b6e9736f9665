const players = [];
let seed = 1;
for (let i = 0; i < 20000; i++) {
  seed = (seed * 16807) % 2147483647;
  players.push({ id: i, score: seed, team: seed % 50 });
}
let total = 0;
for (let round = 0; round < 4; round++) {
  const ranked = players.toSorted((a, b) => b.score - a.score);
  const grouped = players.toSorted((a, b) => a.team - b.team || b.id - a.id);
  total += ranked[round * 4000].id + grouped[round * 4000].id;
}
console.log(total);
