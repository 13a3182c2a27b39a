import { useState } from "preact/hooks";
import { post } from "../api";
import { signIn } from "../entry/SignIn";
import { useSession } from "../session";
import { Button, Failure, Field, Form, useAction } from "../ui";
import { capitalised, type State } from "./state";

export function Composer({ state, onStop }: { state: State; onStop: () => void }) {
  const { signed_in, member } = useSession();
  const [text, setText] = useState("");
  const { busy, error, run } = useAction();
  const send = async () => {
    if (!text.trim()) return;
    await post("/v1/me/type", { room: state.room, text });
    setText((now) => (now === text ? "" : now));
  };
  const stop = state.busy && (
    <Button size="large" onClick={onStop}>
      Stop
    </Button>
  );
  return (
    <div class="stack wall-foot">
      <Failure error={error} />
      {signed_in ? (
        <Form class="wall-composer" onSubmit={() => run(send)}>
          <Field
            label={`Type to ${state.name}`}
            placeholder={`As ${capitalised(member)}`}
            autocomplete="off"
            maxLength={4000}
            value={text}
            onChange={setText}
          />
          {stop}
          <Button type="submit" size="large" icon="send" busy={busy}>
            Send
          </Button>
        </Form>
      ) : (
        <div class="row spread">
          <Button kind="quiet" size="large" icon="chat" busy={busy} onClick={() => run(signIn)}>
            Sign in to type
          </Button>
          {stop}
        </div>
      )}
    </div>
  );
}
