console.log("never")
x = = 1 // expect error: syntax error
