// Finds the ways to give change: counted with a memo, and listed in full.
coins = [200, 100, 50, 20, 10, 5, 2, 1]

function memoised(compute) {
  memo = {}
  return function (amount, first) {
    key = `${amount}:${first}`
    if (!memo.has(key)) { memo[key] = compute(amount, first) }
    return memo[key]
  }
}

function countWays(target) {
  ways = null
  ways = memoised(function (amount, first) {
    if (amount == 0) { return 1 }
    if (amount < 0 or first == coins.length()) { return 0 }
    return ways(amount - coins[first], first) + ways(amount, first + 1)
  })
  return ways(target, 0)
}

function listWays(amount, first) {
  if (amount == 0) { return [[]] }
  if (amount < 0 or first == coins.length()) { return [] }
  coin = coins[first]
  using = listWays(amount - coin, first).map(function (way) { return way.concat([coin]) })
  return using.concat(listWays(amount, first + 1))
}

total = 0
for (round = 0; round < 300; round++) {
  total += countWays(200 + round % 100)
  total += listWays(20 + round % 10, 0).filter(function (handful) {
    return handful.length() <= 6
  }).length()
}
console.log(total)
