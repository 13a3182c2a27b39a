import { useState } from "preact/hooks";
import { Button, Choice, Failure, Form, Loaded, useAction } from "../../ui";
import { changeRoom, comforts, type Room, useSettings } from "./settings";

interface Props {
  /** By default, the first. */
  room?: string;
  onDone: () => void;
}

/** Asks who may work a room's lights, fans, media, climate and timers by voice alone. */
export function ComfortsChoice({ room, onDone }: Props) {
  return (
    <Loaded from={useSettings()}>
      {({ rooms }) => {
        const found = rooms.find(({ name }) => !room || name === room);
        return found ? <Choosing room={found} onDone={onDone} /> : <Failure error="That room is gone." />;
      }}
    </Loaded>
  );
}

function Choosing({ room, onDone }: { room: Room; onDone: () => void }) {
  const [choice, setChoice] = useState(room.comforts);
  const saving = useAction();
  const save = async () => {
    if (choice !== room.comforts) await changeRoom(room.name, { comforts: choice });
    onDone();
  };
  return (
    <Form onSubmit={() => saving.run(save)}>
      <Choice
        label={`Who may work the lights, fans, media, climate and timers in the ${room.name} by voice alone?`}
        options={comforts}
        value={choice}
        onChange={setChoice}
      />
      <Failure error={saving.error} />
      <Button kind="primary" type="submit" busy={saving.busy}>
        Save comforts
      </Button>
    </Form>
  );
}
