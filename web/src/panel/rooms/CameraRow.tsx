import { useState } from "preact/hooks";
import { Button, Dialog, Failure, Field, Form, Icon, Shown, useAction } from "../../ui";
import { MaskEditor } from "./MaskEditor";
import { type Room, roomPath } from "./settings";

interface Props {
  room: Room;
  door: boolean;
  save: (change: Partial<Room>) => Promise<void>;
}

/** One of a room's two cameras, with its masks. */
export function CameraRow({ room, door, save }: Props) {
  const [task, setTask] = useState<"source" | "masks">();
  const [sourceKey, masksKey] = door ? (["door_camera", "door_masks"] as const) : (["camera", "masks"] as const);
  const [name, source, masks] = [door ? "door camera" : "camera", room[sourceKey], room[masksKey]];
  const close = () => setTask(undefined);
  return (
    <li>
      <Icon name={door ? "door" : "camera"} />
      <div class="grow">
        <strong>{door ? "Door camera" : "Room camera"}</strong>
        <p class="hint">
          <Shown text={source || (door ? "None" : "The Wall's, if one is paired")} />
          {masks.length > 0 && ` · ${masks.length} ${masks.length > 1 ? "masks" : "mask"}`}
        </p>
      </div>
      <div class="row">
        {(source || !door) && (
          <Button size="small" onClick={() => setTask("masks")}>
            {door ? "Door masks" : "Masks"}
          </Button>
        )}
        <Button size="small" onClick={() => setTask("source")}>
          {source ? "Change" : "Add"} {name}
        </Button>
      </div>
      {task === "source" && (
        <Dialog title={`The ${room.name} ${name}`} onClose={close}>
          <Source present={source !== ""} save={(to) => save({ [sourceKey]: to }).then(close)} />
        </Dialog>
      )}
      {task === "masks" && (
        <Dialog title={`Masks of the ${room.name} ${name}`} onClose={close} wide>
          <MaskEditor
            saved={masks}
            picturePath={source && `${roomPath(room.name)}/picture${door ? "?door" : ""}`}
            save={(to) => save({ [masksKey]: to }).then(close)}
          />
        </Dialog>
      )}
    </li>
  );
}

function Source({ present, save }: { present: boolean; save: (source: string) => Promise<void> }) {
  const [source, setSource] = useState("");
  const saving = useAction();
  return (
    <Form onSubmit={() => saving.run(() => save(source))}>
      <Field
        label="Device or address"
        hint="A camera on Sotto's machine, such as 0 or /dev/video0, or an rtsp:// address in the house."
        value={source}
        onChange={setSource}
        required
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
      <Failure error={saving.error} />
      <div class="row">
        <Button kind="primary" type="submit" busy={saving.busy}>
          Save camera
        </Button>
        {present && (
          <Button kind="quiet" disabled={saving.busy} onClick={() => saving.run(() => save(""))}>
            Remove camera
          </Button>
        )}
      </div>
    </Form>
  );
}
