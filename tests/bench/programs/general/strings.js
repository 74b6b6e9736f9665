function run(count) {
  const colours = ["red", "green", "blue", "amber", "violet"];
  const e = "e".charCodeAt(0);
  let total = 0;
  for (let i = 0; i < count; i++) {
    const label = `item-${i}:${colours[i % 5]}`;
    const loud = `${label.slice(5).toUpperCase()}!`;
    if (loud.includes("EE")) total++;
    total += loud.length;
    for (let at = 0; at < label.length; at++) {
      if (label.charCodeAt(at) === e) total++;
    }
  }
  return total;
}
console.log(run(200000));
