// The tabs that a first visit does not show. They are one file, loaded when any is first opened.

export { Bytecode } from "./Bytecode.tsx";
export { CallTree } from "./CallTree.tsx";
export { Variables } from "./Variables.tsx";
