sqrt(pi) // expect error: name error: `sqrt` is not defined
