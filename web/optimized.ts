// The modules that wasm/backend makes from hot code. Each joins its machine's function table.
import { finalizers } from "./garbage.ts";

/** An instance of the package's wasm, or of the command's. */
interface Machine {
  exports: { memory: WebAssembly.Memory; __indirect_function_table: WebAssembly.Table };
}

/**
 * For all machines together. Each module takes two memory mappings, and V8 ends the process when
 * Linux refuses one more, which by default is at 65,530.
 */
const MAX_MODULES = 2048;

/** V8 keeps a module that imports a table, evicted or not, until that table itself has gone. */
const MAX_PINNED_MODULES = 8192;

let pinnedCount = 0;
const unpin = () => pinnedCount--;

/** False if there are too many already. */
function pinTo(table: WebAssembly.Table): boolean {
  if (pinnedCount >= MAX_PINNED_MODULES) return false;
  pinnedCount++;
  finalizers?.register(table, unpin);
  return true;
}

interface Installed {
  /** Weak, so that a machine that has been dropped can be collected. */
  machine: WeakRef<Machine>;
  slot: number;
  /** The function that stands in for the code once it has been evicted. */
  fallback: number;
}

/** Oldest first. */
const installed = new Set<Installed>();

function evictOldest(): void {
  const [oldest] = installed;
  if (!oldest) return;
  installed.delete(oldest);
  const table = oldest.machine.deref()?.exports.__indirect_function_table;
  table?.set(oldest.slot, table.get(oldest.fallback));
}

export function optimizerImports(machine: Machine): WebAssembly.ModuleImports {
  const freeSlots: number[] = [];
  const bySlot = new Map<number, Installed>();
  return {
    pin: () => pinTo(machine.exports.__indirect_function_table),
    install(address: number, length: number, importsAt: number, importCount: number): number {
      const { memory, __indirect_function_table: table } = machine.exports;
      const pointers = new Uint32Array(memory.buffer, importsAt >>> 0, importCount);
      const imports: WebAssembly.ModuleImports = { m: memory, t: table };
      for (const [index, pointer] of pointers.entries()) {
        imports[String.fromCharCode(index)] = table.get(pointer);
      }
      let code: unknown;
      try {
        const module = new WebAssembly.Module(new Uint8Array(memory.buffer, address >>> 0, length));
        code = new WebAssembly.Instance(module, { s: imports }).exports.f;
      } catch {
        return 0; // Some hosts compile no wasm at run time. The bytecode is interpreted there.
      }
      const slot = freeSlots.pop() ?? table.grow(1);
      table.set(slot, code);
      const entry = { machine: new WeakRef(machine), slot, fallback: pointers[0] ?? 0 };
      bySlot.set(slot, entry);
      if (installed.add(entry).size > MAX_MODULES) evictOldest();
      return slot;
    },
    uninstall(slot: number): void {
      const entry = bySlot.get(slot);
      if (entry) installed.delete(entry);
      bySlot.delete(slot);
      machine.exports.__indirect_function_table.set(slot, null);
      freeSlots.push(slot);
    },
  };
}
