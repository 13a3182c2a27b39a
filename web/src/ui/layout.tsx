import type { ComponentChildren } from "preact";
import type { Loading } from "./hooks";
import { Icon, type IconName } from "./Icon";

type Children = { children?: ComponentChildren };
type Headed = Children & { title?: ComponentChildren; lead?: ComponentChildren; actions?: ComponentChildren };
type Tone = "info" | "good" | "warning" | "danger";

function Heading({ level: Level, title, lead, actions }: Headed & { level: "h1" | "h2" }) {
  return (
    <header class="heading">
      <div>
        <Level>{title}</Level>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </header>
  );
}

/** A page of the control panel. */
export function Page({ children, ...heading }: Headed) {
  return (
    <div class="page">
      <Heading level="h1" {...heading} />
      {children}
    </div>
  );
}

export function Card({ children, class: more = "", ...heading }: Headed & { class?: string }) {
  return (
    <section class={`card ${more}`}>
      {heading.title && <Heading level="h2" {...heading} />}
      {children}
    </section>
  );
}

const toneIcons: Record<Tone, IconName> = { info: "info", good: "check", warning: "warning", danger: "warning" };

export function Notice({ tone = "info", children }: Children & { tone?: Tone }) {
  return (
    <div class={`notice ${tone}`} role={tone === "danger" ? "alert" : "status"}>
      <Icon name={toneIcons[tone]} />
      <div>{children}</div>
    </div>
  );
}

/** The error of a useAction or useLoad, if there is one. */
export const Failure = ({ error }: { error?: string | null }) =>
  error ? <Notice tone="danger">{error}</Notice> : null;

export function Badge({ tone, icon, children }: Children & { tone?: Tone; icon?: IconName }) {
  return (
    <span class={`badge ${tone ?? ""}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}

export const Avatar = ({ name }: { name: string }) => (
  <span class="avatar" aria-hidden="true">
    {[...name][0]?.toUpperCase()}
  </span>
);

export function Empty({ icon, title, children }: Children & { icon?: IconName; title?: string }) {
  return (
    <div class="empty">
      {icon && <Icon name={icon} />}
      {title && <strong>{title}</strong>}
      {children && <div>{children}</div>}
    </div>
  );
}

export const Spinner = ({ label = "Loading" }: { label?: string }) => (
  <span class="spinner" role="status" aria-label={label} />
);

/** Draws what a useLoad has loaded, or its error, or that it is on its way. */
export function Loaded<T>({ from, children }: { from: Loading<T>; children: (data: T) => ComponentChildren }) {
  if (from.error) return <Failure error={from.error} />;
  return from.data === undefined ? <Spinner /> : <>{children(from.data)}</>;
}
