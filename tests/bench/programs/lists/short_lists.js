let total = 0;
for (let i = 0; i < 150000; i++) {
  const hand = [i % 13, i % 7, i % 11, i % 5, i % 3].sort((a, b) => a - b);
  const high = hand.filter((card) => card > 2).map((card) => card * 2);
  total += hand[2] + high.length + high.indexOf(8);
}
console.log(total);
