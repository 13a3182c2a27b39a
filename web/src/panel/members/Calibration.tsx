import { useState } from "preact/hooks";
import { del, post, put } from "../../api";
import { memberPath, NoModel, Reading, useScript } from "../../enrol";
import { Button, Failure, Loaded, Notice, Select, useAction, useLoad } from "../../ui";
import { type Comparison, ErrorPlot, type Errors, missed } from "./ErrorPlot";

interface Measured {
  lengths: Comparison[];
  changes: boolean;
  enough_strangers: number;
}

/** Has the member and then someone else read, and shows how often each would be mistaken. */
export function Calibration({ member }: { member: string }) {
  const script = useScript("can_hear");
  const [own, setOwn] = useState<string[]>();
  const [strangers, setStrangers] = useState<string[]>();
  const restart = () => {
    setOwn(undefined);
    setStrangers(undefined);
  };
  if (own && strangers) return <Result member={member} trials={{ own, strangers }} onRestart={restart} />;
  return (
    <Loaded from={script}>
      {({ can_hear, calibration }) =>
        can_hear ? (
          <>
            <p role="status">
              {own
                ? "Now anyone else reads. Several people in turn are better than one."
                : `First, ${member} reads, from wherever they usually speak.`}
            </p>
            <Reading key={Boolean(own)} sentences={calibration} onRead={own ? setStrangers : setOwn} />
            {!own && <Reset />}
          </>
        ) : (
          <NoModel of="voice" />
        )
      }
    </Loaded>
  );
}

function Reset() {
  const [done, setDone] = useState(false);
  const resetting = useAction();
  return (
    <details>
      <summary>Undo an earlier calibration</summary>
      <div class="stack">
        <Failure error={resetting.error} />
        {done ? (
          <Notice tone="good">The shipped cuts are in force.</Notice>
        ) : (
          <Button
            size="small"
            busy={resetting.busy}
            onClick={() => resetting.run(() => del("/v1/calibration").then(() => setDone(true)))}
          >
            Go back to the shipped cuts
          </Button>
        )}
      </div>
    </details>
  );
}

function Result({ member, trials, onRestart }: { member: string; trials: object; onRestart: () => void }) {
  const path = `${memberPath(member)}/calibration`;
  const measured = useLoad(() => post<Measured>(path, trials));
  const [seconds, setSeconds] = useState<string>();
  const [saved, setSaved] = useState(false);
  const saving = useAction();
  return (
    <>
      <Loaded from={measured}>
        {({ lengths, changes, enough_strangers }) => {
          const tried = lengths.filter((at) => at.own_trials && at.stranger_trials);
          const at = tried.find((at) => String(at.seconds) === seconds) ?? tried[0];
          return (
            at && (
              <>
                <Select
                  label="Length of speech"
                  options={tried.map((at) => ({ value: String(at.seconds), label: `${at.seconds} s` }))}
                  value={String(at.seconds)}
                  onChange={setSeconds}
                />
                <ErrorPlot at={at} member={member} />
                <Rates at={at} member={member} />
                {at.stranger_trials < enough_strangers && (
                  <p class="hint">
                    With under {enough_strangers} stranger trials, a cut is never loosened, and is tightened only if a
                    stranger passed it.
                  </p>
                )}
                {!changes && <Notice tone="good">The current cuts stay.</Notice>}
                {saved && <Notice tone="good">The proposed cuts are in force for the whole household.</Notice>}
              </>
            )
          );
        }}
      </Loaded>
      <Failure error={saving.error} />
      <div class="row">
        {measured.data?.changes && !saved && (
          <Button
            kind="primary"
            busy={saving.busy}
            onClick={() => saving.run(() => put(path, trials).then(() => setSaved(true)))}
          >
            Use the proposed cuts
          </Button>
        )}
        <Button kind="quiet" onClick={onRestart}>
          Start again
        </Button>
      </div>
    </>
  );
}

function Rates({ at, member }: { at: Comparison; member: string }) {
  const row = (name: string, errors: Errors) => (
    <tr>
      <td>{name}</td>
      <td>{errors.cuts.accept.toFixed(2)}</td>
      <td>
        {errors.strangers_accepted} of {at.stranger_trials}
      </td>
      <td>
        {missed(errors)} of {at.own_trials}
      </td>
    </tr>
  );
  return (
    <table>
      <thead>
        <tr>
          <th colSpan={2}>Cut</th>
          <th>Strangers accepted</th>
          <th>{member} not accepted</th>
        </tr>
      </thead>
      <tbody>
        {row("Current", at.current)}
        {row("Proposed", at.proposed)}
      </tbody>
    </table>
  );
}
