// The modules that wasm/jit makes from hot bytecode. Each joins the machine's function table.
import type { Machine } from "./machine.ts";

export function translatedImports(machine: Machine): WebAssembly.ModuleImports {
  const freeSlots: number[] = [];
  return {
    install(address: number, length: number, importsAt: number, importCount: number): number {
      const { memory, __indirect_function_table: table } = machine.exports;
      const pointers = new Uint32Array(memory.buffer, importsAt, importCount);
      const imports: WebAssembly.ModuleImports = { m: memory };
      for (const [index, pointer] of pointers.entries()) {
        imports[String.fromCharCode(index)] = table.get(pointer);
      }
      try {
        const module = new WebAssembly.Module(new Uint8Array(memory.buffer, address >>> 0, length));
        const { exports } = new WebAssembly.Instance(module, { s: imports });
        const slot = freeSlots.pop() ?? table.grow(1);
        table.set(slot, exports.f);
        return slot;
      } catch {
        return 0; // Some hosts compile no wasm at run time. The bytecode is interpreted there.
      }
    },
    uninstall(slot: number): void {
      machine.exports.__indirect_function_table.set(slot, null);
      freeSlots.push(slot);
    },
  };
}
