// Digits of pi, by a spigot.
function digitsOfPi(count) {
  const cells = [];
  const last = Math.floor((count * 10) / 3);
  for (let i = 0; i <= last; i++) cells.push(2);
  let checksum = 0;
  for (let digit = 0; digit < count; digit++) {
    let carry = 0;
    for (let i = last; i > 0; i--) {
      const value = cells[i] * 10 + carry;
      cells[i] = value % (2 * i + 1);
      carry = Math.floor(value / (2 * i + 1)) * i;
    }
    const head = cells[0] * 10 + carry;
    cells[0] = head % 10;
    checksum = (checksum * 10 + Math.floor(head / 10)) % 1000003;
  }
  return checksum;
}
let total = 0;
for (let round = 0; round < 30; round++) total += digitsOfPi(300 + (round % 10));
console.log(total);
