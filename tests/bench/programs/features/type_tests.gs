// Choosing by the type of a value.
values = [1, "two", true, 4.5, "five", null, 7]
total = 0
for (i = 0; i < 20000000; i++) {
  value = values[i % 7]
  if (type(value) == "number") {
    total += value
  } else if (type(value) == "string") {
    total += value.length()
  }
}
console.log(total)
