import { useState } from "preact/hooks";
import { Loaded } from "../ui";
import { Reading } from "./Reading";
import { type EnrolmentProps, saveProfile, useScript } from "./script";
import { NoModel, Saving } from "./Steps";

/** Records a member reading a few sentences, and makes that their voice. */
export function VoiceEnrolment({ member, onDone }: EnrolmentProps) {
  const script = useScript("can_hear");
  const [voice, setVoice] = useState<string[]>();
  if (voice) {
    return (
      <Saving
        label="Save voice"
        save={() => saveProfile(member, { voice }).then(onDone)}
        onRestart={() => setVoice(undefined)}
      >
        That is enough. Sotto keeps a profile of the voice, and none of the sound.
      </Saving>
    );
  }
  return (
    <Loaded from={script}>
      {({ can_hear, sentences }) =>
        can_hear ? <Reading sentences={sentences} onRead={setVoice} /> : <NoModel of="voice" />
      }
    </Loaded>
  );
}
