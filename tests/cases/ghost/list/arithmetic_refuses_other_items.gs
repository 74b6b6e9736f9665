console.log([] + [[1], ["2"]]) // expect error: arithmetic needs numbers, not string
