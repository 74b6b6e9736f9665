names = ["b", "a"]
names.sort(function (a, b) { return a == b ? 0 : a - b }) // expect error: type error
