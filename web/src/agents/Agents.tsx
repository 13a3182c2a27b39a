import { useState } from "preact/hooks";
import { Button, Card, Empty, Notice, Page, Spinner } from "../ui";
import { waitingLine } from "./attention";
import { desk } from "./feed";
import { HeldCalls } from "./HeldCalls";
import { Allowed, Runs } from "./Lists";

function AskToNotify() {
  const [permission, setPermission] = useState(window.Notification?.permission);
  if (permission !== "default") return null;
  return (
    <Button icon="bell" onClick={() => Notification.requestPermission().then(setPermission)}>
      Notify me
    </Button>
  );
}

export function Agents() {
  const now = desk.use();
  return (
    <Page
      title="Agents"
      lead="What your coding agents want. Saying no is free, and only your passkey allows."
      actions={<AskToNotify />}
    >
      <HeldCalls held={now?.held ?? []} />
      {!now && <Spinner />}
      {now?.held.length === 0 && (
        <Card>
          <Empty icon="check" title="Nothing is waiting">
            {now.runs.length ? (
              "Keep this tab open, and it tells you when a call is held."
            ) : (
              <>
                After <code>sotto agents install</code>, start Claude Code, Codex or Gemini CLI, and keep this tab open.
              </>
            )}
          </Empty>
        </Card>
      )}
      <Runs runs={now?.runs ?? []} />
      <Allowed allowed={now?.allowed ?? []} />
    </Page>
  );
}

/** Points from the panel's other pages to a held call. */
export function HeldNotice() {
  const count = desk.use()?.held.length;
  return count ? (
    <Notice tone="warning">
      {waitingLine(count)}. <a href="#/panel/agents">See what it wants</a>
    </Notice>
  ) : null;
}
