import { useState } from "preact/hooks";
import { del, get, post } from "../../api";
import { refreshSession, useSession } from "../../session";
import { Button, Dialog, Failure, Field, Form, Notice, Select, Shown, useAction, useLoad } from "../../ui";
import { Scan } from "./Scan";
import type { Browser, CardProps, Invitation } from "./types";

type Offer = Invitation & { id: string };
type Props = CardProps & { kind: Browser["kind"]; onClose: () => void };

/** Pairs another browser: whose it is, the QR code, and then the code on its screen. */
export function Pairing({ kind, members, rooms, reload, onClose }: Props) {
  const { member } = useSession();
  const wall = kind === "wall";
  const [whose, setWhose] = useState(wall ? (rooms[0] ?? "") : member);
  const [offer, setOffer] = useState<Offer>();
  const [confirmed, setConfirmed] = useState(false);
  const { busy, error, run } = useAction();
  const begin = async () => setOffer(await post<Offer>("/v1/pairings", { kind, [wall ? "room" : "member"]: whose }));
  const close = () => {
    if (offer && !confirmed) del(`/v1/pairings/${offer.id}`).catch(() => undefined); // or else it expires
    void reload();
    onClose();
  };
  const pairThis = async () => {
    await post("/v1/browsers/this", { room: whose });
    await refreshSession();
    close();
  };
  return (
    <Dialog title={wall ? "Pair a Wall" : "Pair a phone"} onClose={close}>
      {confirmed ? (
        <>
          <Notice tone="good">{wall ? "Paired." : "Paired. The phone now makes its own passkey."}</Notice>
          <div class="actions">
            <Button kind="primary" onClick={close}>
              Done
            </Button>
          </div>
        </>
      ) : offer ? (
        <Confirm offer={offer} onConfirmed={() => setConfirmed(true)} />
      ) : (
        <Form onSubmit={() => run(begin)}>
          <p class="muted">
            {wall
              ? "A Wall is a room’s screen, microphone, speaker and camera."
              : "A phone shows what waits for approval, and the replies that were kept from the room."}
          </p>
          <Select
            label={wall ? "Room" : "Whose phone"}
            options={wall ? rooms : members}
            value={whose}
            onChange={setWhose}
          />
          <Failure error={error} />
          <div class="actions">
            {wall && (
              <Button disabled={busy} onClick={() => run(pairThis)}>
                Use this browser
              </Button>
            )}
            <Button type="submit" kind="primary" busy={busy}>
              Show QR code
            </Button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}

function Confirm({ offer, onConfirmed }: { offer: Offer; onConfirmed: () => void }) {
  const path = `/v1/pairings/${offer.id}`;
  const progress = useLoad(() => get<{ state: string; name?: string }>(path), [path], 1000);
  const [code, setCode] = useState("");
  const { busy, error, run } = useAction();
  if (progress.error) return <Failure error={progress.error} />;
  if (progress.data?.state !== "claimed") {
    return (
      <>
        <p class="muted">Open this on the other device. It will show a code to type here.</p>
        <Scan {...offer} />
      </>
    );
  }
  return (
    <Form onSubmit={() => run(() => post(`${path}/confirm`, { code }).then(onConfirmed))}>
      <p role="status">
        <strong>
          <Shown text={progress.data.name || "A device"} />
        </strong>{" "}
        has opened the link.
      </p>
      <Field
        label="Code"
        hint="The six digits on its screen. If you see none there, close this."
        class="pairing-code"
        inputMode="numeric"
        autocomplete="off"
        maxLength={7}
        required
        value={code}
        onChange={setCode}
      />
      <Failure error={error} />
      <div class="actions">
        <Button type="submit" kind="primary" busy={busy}>
          Confirm
        </Button>
      </div>
    </Form>
  );
}
