function parse(text) {
  let at = 0;

  function value() {
    const start = at;
    const char = text[at++];
    if (char === '"') {
      at = text.indexOf('"', at) + 1;
      return text.slice(start + 1, at - 1);
    }
    if (char === "[") {
      const items = [];
      do items.push(value());
      while (text[at++] === ",");
      return items;
    }
    if (char === "{") {
      const fields = {};
      do {
        const key = value();
        at++;
        fields[key] = value();
      } while (text[at++] === ",");
      return fields;
    }
    while ("0123456789.-".includes(text[at])) at++;
    return Number(text.slice(start, at));
  }
  return value();
}

const rows = [];
for (let i = 0; i < 500; i++) {
  rows.push(
    `{"id":${i},"name":"user ${i}","scores":[${i % 7},-2.5,${i * 3}],"home":{"city":"Kyoto"}}`,
  );
}
const text = `[${rows.join(",")}]`;
let total = 0;
for (let round = 0; round < 60; round++) {
  for (const user of parse(text))
    total += user.id + user.name.length + user.scores[2] + user.home.city.length;
}
console.log(total);
