import { post } from "../api";
import { refreshSession, useSession } from "../session";
import { Button, Failure, Notice, useAction } from "../ui";

export function RecoveryNotice() {
  const { notice, role } = useSession();
  const { busy, error, run } = useAction();
  if (!notice) return null;
  return (
    <Notice tone="warning">
      <div class="row">
        <p class="grow">{notice}</p>
        {role === "owner" && (
          <Button size="small" busy={busy} onClick={() => run(() => post("/v1/notice/dismiss").then(refreshSession))}>
            Dismiss
          </Button>
        )}
      </div>
      <Failure error={error} />
    </Notice>
  );
}
