import { useState } from "preact/hooks";
import { get, post } from "../api";
import { refreshSession } from "../session";
import { Sheet } from "../shell/Sheet";
import { Button, Failure, LinkButton, Select, useAction, useLoad } from "../ui";

export function BecomeWall() {
  const { data: rooms = [], error } = useLoad(() => get<string[]>("/v1/wall/rooms"));
  const [chosen, setChosen] = useState<string>();
  const room = chosen ?? rooms[0];
  const pairing = useAction();
  return (
    <Sheet
      icon="wall"
      title="Give a room a Wall"
      lead="This browser becomes its screen, microphone, speaker and camera."
    >
      {room && <Select label="Room" options={rooms} value={room} onChange={setChosen} />}
      <Failure error={pairing.error ?? error} />
      <Button
        kind="primary"
        size="large"
        busy={pairing.busy}
        disabled={!room}
        onClick={() => pairing.run(() => post("/v1/browsers/this", { room }).then(refreshSession))}
      >
        Make this browser the Wall
      </Button>
      <LinkButton kind="quiet" href="#/panel">
        Back to the control panel
      </LinkButton>
    </Sheet>
  );
}
