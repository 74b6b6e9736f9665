import { folderSuite } from "../harness/programs.js";

export default folderSuite("realistic", "Realistic programs");
