"%d".format("1") // expect error: argument error
