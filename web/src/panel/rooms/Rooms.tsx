import { useState } from "preact/hooks";
import { del, post, put } from "../../api";
import { Button, Card, Dialog, Failure, Field, Form, Loaded, Page, Select, Switch, useAction } from "../../ui";
import { Confirm } from "../Confirm";
import { CameraRow } from "./CameraRow";
import { changeRoom, comforts, type Room, roomPath, type Settings, useSettings } from "./settings";

type Reload = () => Promise<void>;

export function Rooms() {
  const settings = useSettings();
  const [adding, setAdding] = useState(false);
  const { reload } = settings;
  return (
    <Page
      title="Rooms"
      lead="Where Sotto listens and looks. After a change, authority starts afresh in every room."
      actions={
        <Button kind="primary" icon="plus" onClick={() => setAdding(true)}>
          Add room
        </Button>
      }
    >
      <Loaded from={settings}>
        {(now) => (
          <>
            <Modes settings={now} reload={reload} />
            {now.rooms.map((room) => (
              <RoomCard key={room.name} room={room} only={now.rooms.length === 1} reload={reload} />
            ))}
          </>
        )}
      </Loaded>
      {adding && <AddRoom reload={reload} onClose={() => setAdding(false)} />}
    </Page>
  );
}

function Modes({ settings, reload }: { settings: Settings; reload: Reload }) {
  const changing = useAction();
  const change = (to: Partial<Settings>) => changing.run(() => put("/v1/settings", to).then(reload));
  return (
    <Card title="Everywhere">
      <Switch
        label="Guests may chat"
        hint="They get small talk, with no names, memory or tools. Off, they get no answer at all."
        checked={settings.guests === "chat"}
        onChange={(on) => change({ guests: on ? "chat" : "silent" })}
      />
      <Switch
        label="Discreet mode"
        hint="Treat every room as occupied, so that nothing private is said aloud."
        checked={settings.discreet}
        onChange={(discreet) => change({ discreet })}
      />
      <Failure error={changing.error} />
    </Card>
  );
}

function AddRoom({ reload, onClose }: { reload: Reload; onClose: () => void }) {
  const [name, setName] = useState("");
  const adding = useAction();
  return (
    <Dialog title="Add a room" onClose={onClose}>
      <Form onSubmit={() => adding.run(() => post("/v1/rooms", { name }).then(reload).then(onClose))}>
        <Field
          label="Name"
          hint="As you would say it. Then pair a Wall for it under Devices."
          value={name}
          onChange={setName}
          required
          maxLength={40}
        />
        <Failure error={adding.error} />
        <Button kind="primary" type="submit" busy={adding.busy}>
          Add
        </Button>
      </Form>
    </Dialog>
  );
}

function RoomCard({ room, only, reload }: { room: Room; only: boolean; reload: Reload }) {
  const [removing, setRemoving] = useState(false);
  const changing = useAction();
  const save = (to: Partial<Room>) => changeRoom(room.name, to).then(reload);
  const change = (to: Partial<Room>) => changing.run(() => save(to));
  return (
    <Card
      class="room-card"
      title={room.name}
      actions={
        !only && (
          <Button kind="quiet" size="small" icon="trash" onClick={() => setRemoving(true)}>
            Remove room
          </Button>
        )
      }
    >
      <Select
        label="Who may work the comforts by voice alone"
        hint={`Lights, fans, media, climate and timers. ${comforts.find(({ value }) => value === room.comforts)?.hint}`}
        options={comforts}
        value={room.comforts}
        onChange={(comforts) => change({ comforts })}
      />
      <Switch
        label="Headphones"
        hint="Only the wearer hears this room's speaker, so private replies are spoken."
        checked={room.headphones}
        onChange={(headphones) => change({ headphones })}
      />
      <Failure error={changing.error} />
      <ul class="list room-cameras">
        <CameraRow room={room} door={false} save={save} />
        <CameraRow room={room} door save={save} />
      </ul>
      {removing && (
        <Confirm
          title={`Remove the ${room.name}?`}
          label="Remove"
          action={() => del(roomPath(room.name)).then(reload)}
          onClose={() => setRemoving(false)}
        >
          Sotto stops listening and looking there, and the room's settings and masks are lost.
        </Confirm>
      )}
    </Card>
  );
}
