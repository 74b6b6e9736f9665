"%s %s".format(1) // expect error: argument error
