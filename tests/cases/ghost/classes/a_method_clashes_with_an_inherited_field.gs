class Cup { size = 1 }
class Mug extends Cup { size = 2 }
class Stein extends Mug { size() {} } // expect error: syntax error: `size` is both a field and a method
