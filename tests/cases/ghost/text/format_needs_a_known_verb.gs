"%z".format(1) // expect error: argument error: `format` does not know `%z`
