// Merge sort: open the Calls tab to see each split and each merge.

function merge(left, right) {
  merged = []
  i = 0
  j = 0
  while (i < left.length() and j < right.length()) {
    if (left[i] <= right[j]) {
      merged.push(left[i])
      i += 1
    } else {
      merged.push(right[j])
      j += 1
    }
  }
  return merged.concat(left.slice(i)).concat(right.slice(j))
}

function mergeSort(xs) {
  if (xs.length() < 2) { return xs }
  half = (xs.length() / 2).floor()
  left = mergeSort(xs.slice(0, half))
  right = mergeSort(xs.slice(half))
  return merge(left, right)
}

console.log(mergeSort([38, 27, 43, 3, 9, 82, 10]))
