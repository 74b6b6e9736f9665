// Quicksort: press play and watch the bars fall into order.

function swap(xs, i, j) {
  held = xs[i]
  xs[i] = xs[j]
  xs[j] = held
}

function quicksort(xs, low, high) {
  if (low >= high) { return; }
  pivot = xs[high]
  border = low
  for (i = low; i < high; i++) {
    if (xs[i] < pivot) {
      swap(xs, i, border)
      border++
    }
  }
  swap(xs, border, high)
  quicksort(xs, low, border - 1)
  quicksort(xs, border + 1, high)
}

bars = [7, 3, 11, 1, 9, 5, 12, 2, 8, 4, 10, 6]
quicksort(bars, 0, 11)
console.log(bars)
