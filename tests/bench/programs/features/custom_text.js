// Instances that say how they print, gathered in a buffer.
class Square {
  constructor(file, rank) {
    this.file = file;
    this.rank = rank;
  }
  toString() {
    return `${this.file}-${this.rank}`;
  }
}
let total = 0;
for (let i = 0; i < 200000; i++) {
  let text = "";
  for (let rank = 0; rank < 8; rank++) text += `${new Square(i % 12, rank)} `;
  total += text.length;
}
console.log(total);
