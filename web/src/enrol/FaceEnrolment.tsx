import { useEffect, useRef, useState } from "preact/hooks";
import { explain } from "../api";
import { type Camera, openCamera } from "../media";
import { Button, Failure, Icon, Loaded, useAction } from "../ui";
import { base64, type EnrolmentProps, judge, saveProfile, useScript } from "./script";
import { NoModel, Prompt, Saving } from "./Steps";

/** Photographs a member in a few poses, and makes that their face. */
export function FaceEnrolment({ member, onDone }: EnrolmentProps) {
  const script = useScript("can_see");
  const [faces, setFaces] = useState<string[]>();
  if (faces) {
    return (
      <Saving
        label="Save face"
        save={() => saveProfile(member, { faces }).then(onDone)}
        onRestart={() => setFaces(undefined)}
      >
        That is enough. Sotto keeps a profile of the face, and none of the pictures.
      </Saving>
    );
  }
  return (
    <Loaded from={script}>
      {({ can_see, poses }) => (can_see ? <Posing poses={poses} onPosed={setFaces} /> : <NoModel of="face" />)}
    </Loaded>
  );
}

function Posing({ poses, onPosed }: { poses: string[]; onPosed: (pictures: string[]) => void }) {
  const [pictures, setPictures] = useState<string[]>([]);
  const [wanted, setWanted] = useState(false);
  const [camera, setCamera] = useState<Camera>();
  const [fault, setFault] = useState<string>();
  const preview = useRef<HTMLVideoElement>(null);
  const taking = useAction();

  useEffect(() => {
    if (!wanted) return;
    const fail = (error: unknown) => {
      setFault(explain(error));
      setCamera(undefined);
      setWanted(false);
    };
    setFault(undefined);
    const opening = openCamera(fail).catch(fail);
    void opening.then((opened) => opened && setCamera(opened));
    return () => void opening.then((opened) => opened?.close());
  }, [wanted]);
  useEffect(() => {
    if (preview.current && camera) preview.current.srcObject = camera.stream;
  }, [camera]);

  const take = (from: Camera) =>
    taking.run(async () => {
      const picture = await base64(await from.grab());
      await judge({ faces: [picture] });
      if (pictures.length + 1 < poses.length) setPictures([...pictures, picture]);
      else onPosed([...pictures, picture]);
    });

  const busy = taking.busy || (wanted && !camera);
  return (
    <div class="stack">
      <div class="enrol-preview">
        {camera ? <video ref={preview} autoplay muted playsInline aria-label="Camera preview" /> : <Icon name="face" />}
      </div>
      {camera ? (
        <Prompt kind="Picture" step={pictures.length} of={poses} />
      ) : (
        <p class="muted">Sotto takes {poses.length} pictures. See that nobody else is in view.</p>
      )}
      <Button
        kind="primary"
        icon="camera"
        aria-busy={busy}
        onClick={busy ? undefined : () => (camera ? take(camera) : setWanted(true))}
      >
        {camera ? "Take picture" : "Start camera"}
      </Button>
      <Failure error={fault ?? taking.error} />
    </div>
  );
}
