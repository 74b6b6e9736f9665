let deck = Array.from({ length: 10000 }, (_, i) => i);
const rows = Array.from({ length: 100 }, (_, row) => deck.slice(row * 100, row * 100 + 100));
let total = 0;
for (let round = 1; round <= 500; round++) {
  const cut = round * 13;
  deck = deck.slice(cut).concat(deck.slice(0, cut)).reverse();
  total += deck[round] + [].concat(...rows)[cut];
}
console.log(total);
