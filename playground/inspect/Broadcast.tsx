// Ghost's list arithmetic: the two shapes lined up at the right, and each side drawn at the size of
// the result, with the copies that stretching implies.

import type { Operation } from "steep-lang/debug/slim";
import type { Preview } from "steep-lang/slim";
import { formatNumber } from "../format.ts";
import { Scroller } from "../ui/Scroller.tsx";

const MOST_ROWS = 4;
const MOST_COLUMNS = 10;

const shapeOf = (value: Preview | undefined) => value?.shape ?? [];

const clash = (a = 1, b = 1) => a !== b && a !== 1 && b !== 1;

/** `shape` with `undefined` in front, to make it `rank` long. */
function aligned(shape: number[], rank: number): (number | undefined)[] {
  return Array.from({ length: rank }, (_, axis) => shape[axis - (rank - shape.length)]);
}

function ShapeRow({
  title,
  own,
  other,
}: {
  title: string;
  own: (number | undefined)[];
  other: (number | undefined)[];
}) {
  const stretches = (axis: number) => (own[axis] ?? 1) === 1 && (other[axis] ?? 1) !== 1;
  const clashes = (axis: number) => clash(own[axis], other[axis]);
  const axes = [...own.keys()];
  return (
    <tr>
      <th scope="row">{title}</th>
      {axes.map((axis) => (
        <td
          key={axis}
          class="length"
          data-mark={clashes(axis) ? "removed" : stretches(axis) ? "changed" : undefined}
        >
          {own[axis] === undefined ? "none" : formatNumber(own[axis])}
          {stretches(axis) && ` → ${formatNumber(other[axis] ?? 1)}`}
        </td>
      ))}
      <td>{axes.some(clashes) ? "does not fit" : axes.some(stretches) && "stretched"}</td>
    </tr>
  );
}

/** The element of `value` that lands at `position` in the result, and whether it is a repeat. */
function elementAt(value: Preview, position: number[]): { text: string; repeat: boolean } {
  let element: Preview | undefined = value;
  let repeat = false;
  aligned(shapeOf(value), position.length).forEach((length = 0, axis) => {
    if (length <= 1 && position[axis] > 0) repeat = true;
    if (length > 0) element = element?.items?.[length === 1 ? 0 : position[axis]];
  });
  return { text: element?.text ?? "…", repeat };
}

function Grid({ title, value, shape }: { title: string; value: Preview; shape: number[] }) {
  const [rows = 1, columns = 1] = aligned(shape, 2);
  const upTo = (length: number, most: number) => [...Array(Math.min(length, most)).keys()];
  return (
    <table class="operand" aria-label={title}>
      <tbody>
        {upTo(rows, MOST_ROWS).map((row) => (
          <tr key={row}>
            {upTo(columns, MOST_COLUMNS).map((column) => {
              const { text, repeat } = elementAt(value, [row, column].slice(-shape.length));
              return (
                <td key={column} class={repeat ? "repeat" : undefined}>
                  {text}
                </td>
              );
            })}
            {columns > MOST_COLUMNS && <td class="more">…</td>}
          </tr>
        ))}
        {rows > MOST_ROWS && (
          <tr>
            <td class="more">⋮</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** Whether shapes tell the story: of arithmetic that worked, or that failed because they clash. */
export function isAboutShapes({ effect, before, args, result }: Operation): boolean {
  if (effect !== "broadcast") return false;
  const [left, right] = [before, args[0]].map((value) => shapeOf(value).toReversed());
  return result !== undefined || left.some((length, axis) => clash(length, right[axis]));
}

export function Broadcast({ operation }: { operation: Operation }) {
  const { op, before: left, args, result } = operation;
  const [right] = args;
  const rank = Math.max(shapeOf(left).length, shapeOf(right).length);
  const [leftShape, rightShape, resultShape] = [left, right, result].map((value) =>
    aligned(shapeOf(value), rank),
  );
  const shape = shapeOf(result);
  return (
    <>
      {left && result && (
        <Scroller label="Operands and result" class="drawing equation">
          {rank <= 2 ? (
            <>
              <Grid title="Left" value={left} shape={shape} />
              <div class="term">
                {op} <Grid title="Right" value={right} shape={shape} />
              </div>
              <div class="term">
                = <Grid title="Result" value={result} shape={shape} />
              </div>
            </>
          ) : (
            <code>= {result.text}</code>
          )}
        </Scroller>
      )}
      <table class="shapes">
        <caption>Shapes, lined up at the right</caption>
        <tbody>
          <ShapeRow title="Left" own={leftShape} other={rightShape} />
          <ShapeRow title="Right" own={rightShape} other={leftShape} />
          {result && <ShapeRow title="Result" own={resultShape} other={resultShape} />}
        </tbody>
      </table>
    </>
  );
}
