// Adding and removing: the methods that change a list in place.

tray = ["cup", "pot", "spoon"]
tray.push("lemon")
tray.unshift("cloth")
tray.insertAt(2, "saucer")
tray[3] = "kettle"

console.log("From the front:", tray.shift())
console.log("From the back:", tray.pop())
console.log("From the middle:", tray.removeAt(2))

// A store past the end makes the list grow.
tray[4] = "biscuit"
console.log(tray.length(), "places:", tray.toString())
