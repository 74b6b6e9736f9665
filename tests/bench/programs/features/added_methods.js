// A method added to a built-in class.
function second(items) {
  return items[1];
}
const rows = [
  [1, 2],
  [3, 4, 5],
  [6, 7],
];
let total = 0;
let i = 0;
do {
  total += second(rows[i % 3]);
  i++;
} while (i < 40000000);
console.log(total);
