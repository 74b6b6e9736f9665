// Finds the ways to give change: counted with a memo, and listed in full.
const coins = [200, 100, 50, 20, 10, 5, 2, 1];

function memoised(compute) {
  const memo = new Map();
  return (amount, first) => {
    const key = `${amount}:${first}`;
    if (!memo.has(key)) memo.set(key, compute(amount, first));
    return memo.get(key);
  };
}

function countWays(target) {
  let ways = null;
  ways = memoised((amount, first) => {
    if (amount === 0) return 1;
    if (amount < 0 || first === coins.length) return 0;
    return ways(amount - coins[first], first) + ways(amount, first + 1);
  });
  return ways(target, 0);
}

function listWays(amount, first) {
  if (amount === 0) return [[]];
  if (amount < 0 || first === coins.length) return [];
  const coin = coins[first];
  const using = listWays(amount - coin, first).map((way) => way.concat([coin]));
  return using.concat(listWays(amount, first + 1));
}
let total = 0;
for (let round = 0; round < 300; round++) {
  total += countWays(200 + (round % 100));
  total += listWays(20 + (round % 10), 0).filter((handful) => handful.length <= 6).length;
}
console.log(total);
