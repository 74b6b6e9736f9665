// Binary search: press play, and watch low and high close in.

function search(sorted, wanted) {
  low = 0
  high = sorted.length() - 1
  while (low <= high) {
    middle = ((low + high) / 2).floor()
    seen = sorted[middle]
    if (seen == wanted) { return middle }
    if (seen < wanted) {
      low = middle + 1
    } else {
      high = middle - 1
    }
  }
  return null
}

primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
console.log("19 is at", search(primes, 19))
console.log("4 is at", search(primes, 4))
