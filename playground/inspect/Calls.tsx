import type { ListEvent } from "steep-lang/slim";
import { count } from "../format.ts";
import { MAX_ITEMS } from "../run/protocol.ts";
import { Value } from "./Value.tsx";

/** What the arguments of a callback stand for, and then its result. */
function headings(op: string): [string[], string] {
  if (op === "reduce") return [["total so far", "element", "index"], "running total"];
  if (op === "sort") return [["a", "b"], "result"];
  return [["element", "index"], "result"];
}

export function Calls({ event: { op, calls = [] } }: { event: ListEvent }) {
  if (calls.length === 0) return null;
  const [parameters, result] = headings(op);
  const shown = parameters.slice(0, calls[0].args.length);
  return (
    <table class="calls">
      <caption>
        {calls.length === MAX_ITEMS && "The first "}
        {count(calls.length, "call")} of the callback
      </caption>
      <thead>
        <tr>
          {["call", ...shown, result].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {calls.map((call, index) => (
          <tr key={index}>
            <th scope="row">{index + 1}</th>
            {[...call.args, call.result].map((value, column) => (
              <td key={column}>
                <Value value={value} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
