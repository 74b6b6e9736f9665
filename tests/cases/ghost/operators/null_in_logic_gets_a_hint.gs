console.log(null or true) // expect error: x != null
