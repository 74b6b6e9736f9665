// Methods called on numbers.
total = 0
for (i = 0; i < 30000000; i++) {
  if (i.isEven()) {
    total += ((i / 7).floor() % 50).clamp(10, 40)
  } else {
    total += (9 - i % 20).abs()
  }
}
console.log(total)
