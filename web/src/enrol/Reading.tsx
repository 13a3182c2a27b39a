import { useEffect, useState } from "preact/hooks";
import { explain } from "../api";
import { microphoneRate, openMicrophone } from "../media";
import { Button, Failure, useAction } from "../ui";
import { base64, judge } from "./script";
import { Prompt } from "./Steps";
import { wav } from "./wav";

const longestTake = 28 * microphoneRate;

interface Props {
  sentences: string[];
  /** Gets a recording of each sentence, as base64. */
  onRead: (takes: string[]) => void;
}

/** Has each sentence read aloud, again until the take is good. The microphone is open only during a take. */
export function Reading({ sentences, onRead }: Props) {
  const [takes, setTakes] = useState<string[]>([]);
  const [frames, setFrames] = useState<Int16Array<ArrayBuffer>[] | null>(null); // of the take under way
  const [level, setLevel] = useState<number | null>(null);
  const [fault, setFault] = useState<string>();
  const judging = useAction();

  useEffect(() => {
    if (!frames) return;
    let samples = 0;
    const fail = (error: unknown) => {
      setFault(explain(error));
      setFrames(null);
    };
    const onFrame = (frame: Int16Array<ArrayBuffer>) => {
      frames.push(frame);
      samples += frame.length;
      if (samples > longestTake) fail("That was too long. Press Done as soon as you have read the sentence.");
    };
    const opening = openMicrophone(onFrame, setLevel, { onLost: fail }).catch(fail);
    return () => {
      void opening.then((microphone) => {
        microphone?.close();
        setLevel(null);
      });
    };
  }, [frames]);

  const start = () => {
    setFault(undefined);
    setFrames([]);
  };
  const finish = () =>
    judging.run(async () => {
      setFrames(null);
      if (!frames?.length) throw new Error("Nothing was recorded. Once more, please.");
      const take = await base64(wav(frames));
      await judge({ voice: [take] });
      if (takes.length + 1 < sentences.length) setTakes([...takes, take]);
      else onRead([...takes, take]);
    });

  const listening = frames !== null && level !== null;
  return (
    <div class="stack">
      <Prompt kind="Sentence" step={takes.length} of={sentences} />
      <progress aria-label="Microphone level" value={listening ? level : 0} max={1} />
      <div class="row">
        <Button
          kind="primary"
          icon={frames ? "check" : "microphone"}
          aria-busy={judging.busy}
          onClick={judging.busy ? undefined : frames ? finish : start}
        >
          {frames ? "Done" : "Record"}
        </Button>
        <p class="hint grow" role="status">
          {listening ? "Listening. Read it aloud, then press Done." : "Press Record, and read it in your usual voice."}
        </p>
      </div>
      {!frames && <Failure error={fault ?? judging.error} />}
    </div>
  );
}
