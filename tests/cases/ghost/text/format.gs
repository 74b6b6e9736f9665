console.log("[%s|%4v|%-4s|%04s|%.2s|%3s|100%%]".format([1], "é", "é", 7, "ééé", "")) // expect: [[1]|   é|é   |0007|éé|   |100%]
console.log("%q %6q".format("a\"\\\n\té", 1)) // expect: "a\"\\\n\té"    "1"
console.log("%03d %x %.2f %e %g".format(7.9, 255, 2.675, 1500, 0.5)) // expect: 007 ff 2.67 1.500000e+03 0.5
console.log("%200d".format(1).length()) // expect: 200
