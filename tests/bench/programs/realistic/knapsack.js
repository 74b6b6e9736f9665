function pack(items, capacity) {
  const table = [new Int32Array(capacity + 1)];
  for (const { weight, value } of items) {
    const previous = table.at(-1);
    const row = previous.slice();
    for (let room = weight; room <= capacity; room++) {
      const taken = previous[room - weight] + value;
      if (taken > row[room]) row[room] = taken;
    }
    table.push(row);
  }

  const chosen = [];
  let left = capacity;
  for (let i = items.length; i > 0; i--) {
    if (table[i][left] !== table[i - 1][left]) {
      chosen.push(items[i - 1]);
      left -= items[i - 1].weight;
    }
  }
  return chosen;
}

const goods = [];
for (let i = 1; i <= 100; i++)
  goods.push({ weight: ((i * 37) % 61) + 5, value: ((i * 53) % 89) + 1 });
let total = 0;
for (let round = 1; round <= 60; round++) {
  for (const packed of pack(goods, 1000 + round)) total += packed.value;
}
console.log(total);
