import { useState } from "preact/hooks";
import { del, get, post, put } from "../../api";
import { FaceEnrolment, memberPath, VoiceEnrolment } from "../../enrol";
import { refreshSession, useSession } from "../../session";
import {
  Avatar,
  Badge,
  Button,
  Card,
  Choice,
  Dialog,
  Failure,
  Field,
  Form,
  Loaded,
  Page,
  Select,
  Shown,
  Switch,
  useAction,
  useLoad,
} from "../../ui";
import { Confirm } from "../Confirm";
import { Calibration } from "./Calibration";

interface Member {
  name: string;
  role: string;
  shares_personal: boolean;
  voice: boolean;
  face: boolean;
  passkey: boolean;
}

const roles = [
  { value: "member", label: "Member", hint: "Gives everyday commands. Locks and money need a rule in the policy." },
  { value: "child", label: "Child", hint: "Whatever needs proof goes to an owner's phone." },
  { value: "owner", label: "Owner", hint: "May also change everything in this panel." },
];

export function Members() {
  const isOwner = useSession().role === "owner";
  const members = useLoad(() => get<Member[]>("/v1/members"));
  const [adding, setAdding] = useState(false);
  const reload = () => refreshSession().then(({ signed_in }) => (signed_in ? members.reload() : undefined));
  return (
    <Page
      title="Members"
      lead={isOwner ? "Everyone else is a guest." : "How Sotto knows you."}
      actions={
        isOwner && (
          <Button kind="primary" icon="plus" onClick={() => setAdding(true)}>
            Add member
          </Button>
        )
      }
    >
      <Loaded from={members}>
        {(list) => list.map((member) => <MemberCard key={member.name} {...{ member, isOwner, reload }} />)}
      </Loaded>
      {adding && <AddMember reload={reload} onClose={() => setAdding(false)} />}
    </Page>
  );
}

function AddMember({ reload, onClose }: { reload: () => Promise<void>; onClose: () => void }) {
  const [name, setName] = useState("");
  const [role, setRole] = useState("member");
  const adding = useAction();
  return (
    <Dialog title="Add a member" onClose={onClose}>
      <Form onSubmit={() => adding.run(() => post("/v1/members", { name, role }).then(reload).then(onClose))}>
        <Field label="Name" value={name} onChange={setName} required maxLength={64} autocomplete="off" />
        <Choice label="Role" options={roles} value={role} onChange={setRole} />
        <Failure error={adding.error} />
        <Button kind="primary" type="submit" busy={adding.busy}>
          Add
        </Button>
      </Form>
    </Dialog>
  );
}

/** The text is saved as it came, since parsing it could round a number. */
async function saveExport() {
  const text = await get<string>("/v1/me/export", (json) => json);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "sotto-export.json";
  link.click();
  URL.revokeObjectURL(link.href);
}

function MemberCard({ member, isOwner, reload }: { member: Member; isOwner: boolean; reload: () => Promise<void> }) {
  const { name } = member;
  const isMe = useSession().member === name;
  const [task, setTask] = useState<"voice" | "face" | "calibrate" | "forget">();
  const changing = useAction();
  const change = (to: Partial<Member>) => changing.run(() => put(memberPath(name), to).then(reload));
  const close = () => setTask(undefined);
  const done = () => void reload().finally(close);
  const has = (what: string, yes: boolean) =>
    yes ? (
      <Badge tone="good" icon="check">
        {what}
      </Badge>
    ) : (
      <Badge>No {what.toLowerCase()}</Badge>
    );
  return (
    <Card>
      <div class="row">
        <Avatar name={name} />
        <h2 class="grow">
          <Shown text={name} />
        </h2>
        <div class="row">
          {has("Voice", member.voice)}
          {has("Face", member.face)}
          {has("Passkey", member.passkey)}
        </div>
      </div>
      {!member.passkey && (
        <p class="hint">
          To approve things and read withheld replies, they need a phone or passkey: see{" "}
          <a href="#/panel/devices">Devices</a>.
        </p>
      )}
      <div class="member-standing">
        <Select
          label="Role"
          options={roles}
          value={member.role}
          disabled={!isOwner}
          onChange={(role) => change({ role })}
        />
        <Switch
          label="Share with the household"
          hint="Other members may hear what is merely personal, such as a calendar. Sensitive things stay private."
          checked={member.shares_personal}
          onChange={(shares_personal) => change({ shares_personal })}
        />
      </div>
      <Failure error={changing.error} />
      <div class="row">
        <Button size="small" icon="microphone" onClick={() => setTask("voice")}>
          {member.voice ? "Re-enrol voice" : "Enrol voice"}
        </Button>
        <Button size="small" icon="face" onClick={() => setTask("face")}>
          {member.face ? "Re-enrol face" : "Enrol face"}
        </Button>
        {isOwner && member.voice && (
          <Button size="small" onClick={() => setTask("calibrate")}>
            Calibrate
          </Button>
        )}
        {isMe && (
          <Button size="small" icon="download" onClick={() => changing.run(saveExport)}>
            Export my data
          </Button>
        )}
        {isOwner && (
          <Button size="small" kind="quiet" icon="trash" onClick={() => setTask("forget")}>
            Forget
          </Button>
        )}
      </div>
      {task === "voice" && (
        <Dialog title={`${name}’s voice`} onClose={close}>
          <VoiceEnrolment member={name} onDone={done} />
        </Dialog>
      )}
      {task === "face" && (
        <Dialog title={`${name}’s face`} onClose={close}>
          <FaceEnrolment member={name} onDone={done} />
        </Dialog>
      )}
      {task === "calibrate" && (
        <Dialog title={`Calibrate on ${name}’s voice`} onClose={close} wide>
          <Calibration member={name} />
        </Dialog>
      )}
      {task === "forget" && (
        <Confirm
          title={`Forget ${name}?`}
          label="Forget for good"
          action={() => del(memberPath(name)).then(reload)}
          onClose={close}
        >
          Their voice, face, keys, phones, transcripts, inbox, memories, reminders and incidents are erased, and their
          name is taken out of the ledger. This cannot be undone.
        </Confirm>
      )}
    </Card>
  );
}
