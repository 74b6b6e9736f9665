items = 0..1999
total = 0
for (i in 0..11999) {
  items.insertAt((i * 37) % 2000, i)
  total += items.removeAt((i * 101) % 2000)
}
console.log(total)
