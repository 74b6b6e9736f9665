"%s".format(1, 2) // expect error: argument error
