function run(count) {
  colours = ["red", "green", "blue", "amber", "violet"]
  total = 0
  for (i = 0; i < count; i++) {
    label = `item-${i}:${colours[i % 5]}`
    loud = label.slice(5).toUpperCase() + "!"
    if (loud.contains("EE")) { total++ }
    total += loud.length()
    for (at in 0..label.length() - 1) {
      if (label[at] == "e") { total++ }
    }
  }
  return total
}
console.log(run(200000))
