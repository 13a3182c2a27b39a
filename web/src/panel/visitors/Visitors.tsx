import { useEffect, useMemo, useState } from "preact/hooks";
import { getPicture } from "../../api";
import { Private } from "../../shell/Private";
import { Card, Dialog, Empty, Icon, Notice, Page, Shown, useLoad, when } from "../../ui";
import { Paged } from "../Paged";
import "./visitors.css";

interface Sighting {
  time: string;
  room: string;
  picture?: string;
  refusals?: { explanation: string; asked?: string }[];
  damaged?: boolean;
}

const caption = ({ room, time }: Sighting) => `In the ${room}, ${when(time)}`;

export function Visitors() {
  return (
    <Page title="Visitors and incidents" lead="One picture of each. Video is never kept.">
      <Card title="Incidents" lead="Two refusals in one room within ten minutes, whoever asked.">
        <Paged<Sighting> path="/v1/incidents" empty={<Empty icon="shield" title="No incidents" />}>
          {(incidents) => (
            <ul class="list">
              {incidents.map((incident, i) => (
                <li key={incident.time ?? i}>
                  <Incident incident={incident} />
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </Card>
      <Card title="Visitors" lead="Faces that Sotto did not know.">
        <Paged<Sighting> path="/v1/visitors" empty={<Empty icon="door" title="No visitors" />}>
          {(visitors) => (
            <ul class="visitors">
              {visitors.map((visitor) => (
                <li key={visitor.time + visitor.room}>
                  <Snapshot of={visitor} />
                  <p>In the {visitor.room}</p>
                  <p class="hint">{when(visitor.time)}</p>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </Card>
    </Page>
  );
}

function Incident({ incident }: { incident: Sighting }) {
  if (incident.damaged) return <Notice tone="warning">This incident's file is damaged, or was changed.</Notice>;
  return (
    <>
      <Snapshot of={incident} />
      <div class="grow stack tight">
        <strong>{caption(incident)}</strong>
        {incident.refusals?.map((refusal, i) => (
          <p key={i} class="hint">
            <Shown text={refusal.explanation} />
            {refusal.asked && (
              <Private level="secret" quiet>
                {" "}
                Asked: “<Shown text={refusal.asked} />”
              </Private>
            )}
          </p>
        ))}
      </div>
    </>
  );
}

function Snapshot({ of }: { of: Sighting }) {
  const [large, setLarge] = useState(false);
  const { data, error } = useLoad(async () => (of.picture && (await getPicture(of.picture))) || null, [of.picture]);
  const picture = useMemo(() => (data ? URL.createObjectURL(data) : ""), [data]);
  useEffect(() => () => URL.revokeObjectURL(picture), [picture]);
  if (of.picture && data === undefined && !error) return <div class="snapshot" />;
  if (!picture) {
    return (
      <div class="snapshot hint">
        <Icon name="camera-off" />
        No picture
      </div>
    );
  }
  return (
    <>
      <button type="button" class="snapshot" onClick={() => setLarge(true)}>
        <img src={picture} alt={`Snapshot: ${caption(of)}`} />
      </button>
      {large && (
        <Dialog title={caption(of)} onClose={() => setLarge(false)} wide>
          <img src={picture} alt="The snapshot" />
        </Dialog>
      )}
    </>
  );
}
