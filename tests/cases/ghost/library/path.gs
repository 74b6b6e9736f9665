import "ghost:path"
console.log(path.join("a/", "", "../../b", "./c/"), path.join("/", ".."), [path.join("", "")]) // expect: ../b/c / []
console.log(path.basename("a/b//"), path.basename(""), path.basename("//"), path.basename("b")) // expect: b . / b
console.log(path.dirname("a/./b/c"), path.dirname("c"), path.dirname("/c"), path.dirname("a/")) // expect: a/b . / a
console.log([path.extname("a.tar.gz"), path.extname(".env"), path.extname("a.b/c"), path.extname("c")]) // expect: [.gz, .env, , ]
console.log(path.isAbsolute("/a"), path.isAbsolute("a"), path.isAbsolute("")) // expect: true false false
