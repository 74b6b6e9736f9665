"tea".padEnd(2147483648) // expect error: would be longer than
