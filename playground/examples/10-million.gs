// A million numbers: long lists are shown through a window.

numbers = 1..1000000
numbers.insertAt(500000, -1)
numbers.pop()

// The Variables tab can page through all of it.
console.log(numbers.length(), numbers.indexOf(-1))
