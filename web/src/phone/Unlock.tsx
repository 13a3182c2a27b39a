import { get, post } from "../api";
import { Badge, Button, Card, Failure, Loaded, Shown, useAction, useLoad } from "../ui";

interface Room {
  name: string;
  unlocked: boolean;
}

export function Unlock() {
  const rooms = useLoad(() => get<Room[]>("/v1/me/rooms"), [], 3000);
  const { busy, error, run } = useAction();
  const unlock = (room: string) => run(() => post("/v1/me/unlock", { room }).then(rooms.reload));
  return (
    <Card title="Rooms" lead="Unlock a room, and for 15 minutes it acts on your voice without seeing your face.">
      <Loaded from={rooms}>
        {(all) => (
          <ul class="list">
            {all.map(({ name, unlocked }) => (
              <li key={name}>
                <span class="grow row">
                  <strong class="room-name">
                    <Shown text={name} />
                  </strong>
                  {unlocked && <Badge tone="good">You hold authority</Badge>}
                </span>
                <Button icon="unlock" aria-label={`Unlock ${name}`} disabled={busy} onClick={() => unlock(name)}>
                  Unlock
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <Failure error={error} />
    </Card>
  );
}
