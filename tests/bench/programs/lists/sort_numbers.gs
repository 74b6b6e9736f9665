numbers = []
seed = 1
for (i in 1..50000) {
  seed = (seed * 16807) % 2147483647
  numbers.push(seed / 1024)
}
total = 0
for (round in 0..11) { total += numbers.sort()[round * 4000] }
console.log(total)
