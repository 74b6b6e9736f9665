console.log(1 / [1, 2, -0]) // expect error: value error
