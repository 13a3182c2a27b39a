import type { ComponentChildren } from "preact";
import { Icon, Logo, type IconName } from "../ui";
import { useArrival } from "./useArrival";

interface Props {
  title: string;
  icon?: IconName;
  lead?: ComponentChildren;
  above?: ComponentChildren;
  below?: ComponentChildren;
  children?: ComponentChildren;
}

/** A screen that asks one thing. */
export function Sheet({ title, icon, lead, above, below, children }: Props) {
  return (
    <div class="sheet">
      <Logo />
      {above}
      <main class="card" tabIndex={-1} ref={useArrival(title)}>
        <header>
          {icon && <Icon name={icon} />}
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </header>
        {children}
      </main>
      {below}
    </div>
  );
}
