// Choosing by a string and by a number.
const moves = ["north", "east", "wait", "south", "east", "west", "rest"];
let x = 0;
let y = 0;
for (let i = 0; i < 20000000; i++) {
  switch (moves[i % 7]) {
    case "north":
      y += 2;
      break;
    case "south":
      y -= 1;
      break;
    case "east":
    case "west":
      x += 1;
      break;
    default:
      x -= 1;
  }
  switch (i % 4) {
    case 0:
      x += 3;
      break;
    case 1:
    case 2:
      y += 1;
      break;
  }
}
console.log(x, y);
