// Searching: by value, by test, and one element at a time.

orders = ["green", "black", "mint", "black", "white"]
function short(tea) { return tea.length() < 5 }

console.log(orders.isEmpty())
console.log(orders.first(), orders.last())
console.log(orders.contains("mint"))
console.log(orders.indexOf("black"))

// Each of these stops as soon as it knows the answer.
console.log(orders.find(short))
console.log(orders.findIndex(short))
console.log(orders.some(short))
console.log(orders.every(short))

orders.each(function (tea, i) { console.log(i, tea) })
