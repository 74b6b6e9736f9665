// Reshaping: chunk, flatten, slice and join lists into new ones.

tins = [4, 1, 4, 2, 7, 1, 9]
shelves = tins.chunk(3)
again = shelves.flatten()

kinds = tins.unique()
middle = kinds.slice(1, 4)
rest = kinds.tail()
backwards = kinds.reverse()
blanked = kinds.fill(0, 1, 3)

doubled = middle.map(function (n) { return n * 2 })
pairs = middle.flatMap(function (n) { return [n, -n] })
console.log(doubled.concat(pairs).join(" "))
