ring = [1]
ring.push(ring)
ring.flatten() // expect error: value error
