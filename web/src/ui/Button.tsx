import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

interface Look {
  kind?: "primary" | "plain" | "quiet" | "danger";
  size?: "small" | "large";
  icon?: IconName;
  class?: string;
  children?: ComponentChildren;
}

const classes = ({ kind, size, class: more }: Look) => ["button", kind, size, more].filter(Boolean).join(" ");

type ButtonProps = Look & { busy?: boolean } & Omit<JSX.IntrinsicElements["button"], keyof Look>;

/** A busy button ignores clicks, but unlike a disabled one it keeps the keyboard's focus. */
export function Button({ kind, size, icon, class: more, busy, onClick, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={classes({ kind, size, class: more })}
      aria-busy={busy}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

type LinkProps = Look & Omit<JSX.IntrinsicElements["a"], keyof Look>;

export function LinkButton({ kind, size, icon, class: more, children, ...rest }: LinkProps) {
  return (
    <a class={classes({ kind, size, class: more })} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
