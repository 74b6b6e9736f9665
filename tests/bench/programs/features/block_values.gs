// Conditions that give a value.
total = 0
for (i = 0; i < 90000000; i++) {
  minutes = switch (i % 5) {
    case 0, 1 { 2 }
    case 2 { 3 }
    default { 5 }
  }
  total += if (minutes < 3) { minutes * 2 } else { minutes }
}
console.log(total)
