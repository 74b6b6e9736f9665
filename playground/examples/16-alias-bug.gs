// An alias bug: why does everyone get honey?
// Click a value in a box to see where it came from.

function withExtra(order, extra) {
  changed = order // Try order.slice(0) here.
  changed.push(extra)
  return changed
}

usual = ["tea", "milk"]
ada = withExtra(usual, "honey")
ben = withExtra(usual, "lemon")

console.log("Ada:", ada)
console.log("Ben:", ben)
console.log("The usual:", usual.join(", "))
