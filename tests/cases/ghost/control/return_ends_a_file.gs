console.log("before") // expect: before
if (true) { return }
console.log("after")
