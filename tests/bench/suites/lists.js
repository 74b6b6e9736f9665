import { folderSuite } from "../harness/programs.js";

export default folderSuite("lists", "List work");
