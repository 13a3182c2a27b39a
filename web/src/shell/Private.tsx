import type { ComponentChildren } from "preact";
import { get, reachable } from "../api";
import { useSession } from "../session";
import { Card, Empty, Page, useLoad } from "../ui";

export type Level = "personal" | "secret";

interface Props {
  level?: Level;
  children: ComponentChildren;
  /** Heads the notice, where it stands for a whole page. */
  title?: string;
  /** Leaves the notice out. */
  quiet?: boolean;
}

const recheckMs = 500;

/** In a Wall's browser, shows its children only while the room may see text of that level. */
export function Private(props: Props) {
  const onWall = useSession().browser?.kind === "wall";
  return onWall && props.level ? <WhileUnseen {...props} level={props.level} /> : <>{props.children}</>;
}

function WhileUnseen({ level, title, quiet, children }: Props & { level: Level }) {
  const { data } = useLoad(() => get<Record<Level, boolean>>("/v1/me/showable"), [], recheckMs);
  if (reachable.use() && data?.[level]) return <>{children}</>;
  const notice = data && !quiet && (
    <Card>
      <Empty icon="eye-off" title="Hidden on this Wall">
        Someone else may be able to see this screen. Open the page on your own phone or computer.
      </Empty>
    </Card>
  );
  return title ? <Page title={title}>{notice}</Page> : <>{notice}</>;
}
