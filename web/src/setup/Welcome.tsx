import { useEffect } from "preact/hooks";
import { FaceEnrolment, VoiceEnrolment } from "../enrol";
import { navigate } from "../navigation";
import { ComfortsChoice } from "../panel/rooms";
import { useSession } from "../session";
import { Button } from "../ui";
import { Downloads, useDownloads } from "./Downloads";
import { FirstCommand } from "./FirstCommand";
import { keepStep, type LaterStep } from "./progress";
import { Step } from "./Step";

const goTo = (step: LaterStep) => () => navigate(`/setup/${step}`);

const Skip = ({ to }: { to: LaterStep }) => (
  <Button kind="quiet" onClick={goTo(to)}>
    Skip for now
  </Button>
);

/** The steps that a signed-in owner takes, while the models download. */
export function Welcome({ step }: { step: LaterStep }) {
  const { member } = useSession();
  const frame = { step, below: <Downloads downloads={useDownloads()} /> };
  useEffect(() => keepStep(step), [step]);
  switch (step) {
    case "voice":
      return (
        <Step
          {...frame}
          icon="microphone"
          title="Teach Sotto your voice"
          lead="This is how it tells you from a guest or the television."
        >
          <VoiceEnrolment member={member} onDone={goTo("face")} />
          <Skip to="face" />
        </Step>
      );
    case "face":
      return (
        <Step
          {...frame}
          title="Show Sotto your face"
          lead="Seeing you unlocks the room. Without a camera, your passkey does it."
        >
          <FaceEnrolment member={member} onDone={goTo("comforts")} />
          <Skip to="comforts" />
        </Step>
      );
    case "comforts":
      return (
        <Step
          {...frame}
          icon="rules"
          title="Choose the room’s comforts"
          lead="Locks, money and private matters always need more than a voice."
        >
          <ComfortsChoice onDone={goTo("command")} />
        </Step>
      );
    case "command":
      return <FirstCommand below={frame.below} />;
  }
}
