// Permutations: each call chooses one item, and leaves the rest to the next.
// Click a printed line to go to the call that printed it.

function permute(chosen, rest) {
  if (rest.isEmpty()) { console.log(chosen.join(" ")) }
  for (i, item in rest) {
    others = rest.slice(0, i).concat(rest.slice(i + 1))
    permute(chosen.concat([item]), others)
  }
}

permute([], ["tea", "milk", "honey"])
