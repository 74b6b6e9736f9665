sizes = [3, 1, 2]
sizes.sort(function (a, b) { return a < b }) // expect error: type error
