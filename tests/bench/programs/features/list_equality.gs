// Comparing short lists by their contents.
goal = [3, 4]
arrivals = 0
for (i = 0; i < 20000000; i++) {
  if ([i % 5, i % 7] == goal) { arrivals++ }
}
console.log(arrivals)
