import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: { value: T; title: string }[];
  value: T;
  onChange(value: T): void;
}

/** A row of radio buttons, drawn as one segmented control. */
export function Choice<T extends string | number>({ label, options, value, onChange }: Props<T>) {
  const group = useId();
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={group}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.title}
        </label>
      ))}
    </fieldset>
  );
}
