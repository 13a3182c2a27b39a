import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface Labelled<T> {
  label: string;
  hint?: ComponentChildren;
  value: T;
  onChange: (value: T) => void;
}

type Control<Tag extends keyof JSX.IntrinsicElements> = Labelled<string> &
  Omit<JSX.IntrinsicElements[Tag], keyof Labelled<string>>;

interface FrameProps {
  label: string;
  hint: ComponentChildren;
  class?: string;
  children: (names: { id: string; "aria-describedby"?: string }) => ComponentChildren;
}

function Frame({ label, hint, class: name = "field", children }: FrameProps) {
  const id = useId();
  return (
    <div class={name}>
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function Field({ label, hint, onChange, ...rest }: Control<"input">) {
  return (
    <Frame label={label} hint={hint}>
      {(names) => <input {...names} {...(rest as object)} onInput={(e) => onChange(e.currentTarget.value)} />}
    </Frame>
  );
}

export function TextArea({ label, hint, onChange, ...rest }: Control<"textarea">) {
  return (
    <Frame label={label} hint={hint}>
      {(names) => <textarea {...names} {...rest} onInput={(e) => onChange(e.currentTarget.value)} />}
    </Frame>
  );
}

type Option = string | { value: string; label: string };

export function Select({
  label,
  hint,
  onChange,
  options,
  ...rest
}: Control<"select"> & { options: readonly Option[] }) {
  return (
    <Frame label={label} hint={hint}>
      {(names) => (
        <select {...names} {...rest} onChange={(e) => onChange(e.currentTarget.value)}>
          {options
            .map((option) => (typeof option === "string" ? { value: option, label: option } : option))
            .map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
        </select>
      )}
    </Frame>
  );
}

type SwitchProps = Omit<Labelled<boolean>, "value"> & { checked: boolean; disabled?: boolean };

/** It shows `checked` and nothing else, so a change that is refused never looks made. */
export function Switch({ label, hint, checked, onChange, disabled }: SwitchProps) {
  return (
    <Frame label={label} hint={hint} class="switch">
      {(names) => (
        <button
          {...names}
          type="button"
          role="switch"
          aria-checked={checked}
          disabled={disabled}
          onClick={() => onChange(!checked)}
        />
      )}
    </Frame>
  );
}

type ChoiceProps<T> = Omit<Labelled<T>, "hint"> & { options: readonly { value: T; label: string; hint?: string }[] };

/** One of a few options, each with room to explain itself. */
export function Choice<T extends string>({ label, value, onChange, options }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          <strong>{option.label}</strong>
          {option.hint && <span class="hint">{option.hint}</span>}
        </label>
      ))}
    </fieldset>
  );
}

export function Form({
  onSubmit,
  class: name = "stack",
  children,
}: {
  onSubmit: () => unknown;
  class?: string;
  children: ComponentChildren;
}) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class={name} onSubmit={submit}>
      {children}
    </form>
  );
}
