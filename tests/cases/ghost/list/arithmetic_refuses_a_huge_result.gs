row = 1..50000
row.chunk(1) * row // expect error: value error
