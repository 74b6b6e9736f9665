// Digits of pi, by a spigot.
import "ghost:math"

function digitsOfPi(count) {
  cells = []
  last = math.floor(count * 10 / 3)
  for (i = 0; i <= last; i++) { cells.push(2) }
  checksum = 0
  for (digit = 0; digit < count; digit++) {
    carry = 0
    for (i = last; i > 0; i--) {
      value = cells[i] * 10 + carry
      cells[i] = value % (2 * i + 1)
      carry = math.floor(value / (2 * i + 1)) * i
    }
    head = cells[0] * 10 + carry
    cells[0] = head % 10
    checksum = (checksum * 10 + math.floor(head / 10)) % 1000003
  }
  return checksum
}

total = 0
for (round = 0; round < 30; round++) { total += digitsOfPi(300 + round % 10) }
console.log(total)
