console.log([[1, 2], [3]] * 2) // expect error: rows differ in shape
