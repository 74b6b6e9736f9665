import { count } from "../format.ts";
import type { OperationView } from "../run/views.ts";
import { Value } from "./Value.tsx";

/** What an operation's callback was given each time, and what it gave. */
export function Callback({ operation }: { operation: OperationView }) {
  const { calls = [], callCount, parameters } = operation;
  if (calls.length === 0) return null;
  const headings = calls[0].args
    .map((_, at) => (parameters ? parameters[at] : `argument ${at + 1}`))
    .filter((heading) => heading !== undefined);
  return (
    <table class="calls">
      <caption>
        {calls.length < callCount && `The first ${calls.length} of `}
        {count(callCount, "call")} of the callback
      </caption>
      <thead>
        <tr>
          {["call", ...headings, "result"].map((heading, column) => (
            <th key={column} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {calls.map(({ args, result }, index) => (
          <tr key={index}>
            <th scope="row">{index + 1}</th>
            {[...args.slice(0, headings.length), result].map((value, column) => (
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
