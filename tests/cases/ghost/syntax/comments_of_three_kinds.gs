# to the end of the line
console.log(1 /* inside */ + 2) // expect: 3
/* over
   lines /* and not nested */
console.log("# and // in a string") // expect: # and // in a string
