import { useState } from "preact/hooks";
import { get, post } from "../api";
import { refreshSession } from "../session";
import { Button, Failure, Select, useAction, useLoad } from "../ui";

/** Pairs this browser as the Wall of a room. */
export function WallForm() {
  const { data: rooms = [], error } = useLoad(() => get<string[]>("/v1/wall/rooms"));
  const [chosen, setChosen] = useState<string>();
  const room = chosen ?? rooms[0];
  const pairing = useAction();
  return (
    <>
      {room && rooms.length > 1 && <Select label="Room" options={rooms} value={room} onChange={setChosen} />}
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
    </>
  );
}
