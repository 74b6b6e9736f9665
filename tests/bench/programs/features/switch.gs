// Choosing by a string and by a number.
moves = ["north", "east", "wait", "south", "east", "west", "rest"]
x = 0
y = 0
for (i = 0; i < 20000000; i++) {
  switch (moves[i % 7]) {
    case "north" { y += 2 }
    case "south" { y -= 1 }
    case "east", "west" { x += 1 }
    default { x -= 1 }
  }
  switch (i % 4) {
    case 0 { x += 3 }
    case 1, 2 { y += 1 }
  }
}
console.log(x, y)
