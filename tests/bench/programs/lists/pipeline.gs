numbers = 0..99999
total = 0
for (round in 0..59) 
  total += numbers
    .map((x) => x * 3 + round)
    .filter((x) => x % 4 == 1)
    .reduce((sum, x) => sum + x)
console.log(total)
