// The buttons and fields that every panel uses.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Color } from "pentad/binding";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  isPrimary?: boolean;
  disabled?: boolean;
  /** Whether a double click acts twice. */
  repeats?: boolean;
  /** With none, it submits its form. */
  onClick?: () => unknown;
}

export function Button({ label, icon: Icon, isPrimary, repeats, ...rest }: ButtonProps) {
  const type = rest.onClick ? "button" : "submit";
  return (
    <button
      type={type}
      class={isPrimary ? "button primary" : "button"}
      data-repeats={repeats}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton({
  label,
  icon: Icon,
  repeats,
  ...rest
}: ButtonProps & { icon: LucideIcon }) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      data-repeats={repeats}
      {...rest}
    >
      <Icon aria-hidden />
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
}

/** A few options, side by side. */
export function Segments<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="field" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={id}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </div>
  );
}

export function Select<T>(props: ChoiceProps<T> & { about?: string; isBare?: boolean }) {
  const { label, value, options, onChange, about, isBare } = props;
  const [id, isByKeys] = [useId(), useRef(false)];
  return (
    <div class={isBare ? "bare" : "field"}>
      <label for={id} class={isBare ? "for-readers" : undefined}>
        {label}
      </label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onKeyDown={({ key }) => (isByKeys.current = key !== "Enter")}
        onKeyUp={() => (isByKeys.current = false)}
        onBlur={() => (isByKeys.current = false)}
        onChange={({ currentTarget }) => {
          // Once a choice is made from the open list, the arrow keys belong to the game again.
          if (isBare && !isByKeys.current) currentTarget.blur();
          const chosen = options[currentTarget.selectedIndex];
          // It shows the new value only once that has been accepted.
          currentTarget.selectedIndex = options.findIndex(([option]) => option === value);
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([, text], index) => (
          <option key={text} value={index}>
            {text}
          </option>
        ))}
      </select>
      {about && <small>{about}</small>}
    </div>
  );
}

export function Switch({ label, value, onChange }: Omit<ChoiceProps<boolean>, "options">) {
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      {children}
    </section>
  );
}

export const Chip = ({ color }: { color: Color }) => <i class={`chip ${color}`} aria-hidden />;

export const Spinner = () => <i class="spinner" aria-hidden />;
