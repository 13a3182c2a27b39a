import { HeldNotice } from "../agents";
import { post } from "../api";
import { Redirect } from "../navigation";
import { assert } from "../passkey";
import { refreshSession, useSession } from "../session";
import { Sheet } from "../shell/Sheet";
import { Button, Failure, LinkButton, Notice, useAction } from "../ui";

export async function signIn() {
  const { options } = await post<{ options: unknown }>("/v1/signin/begin");
  await post("/v1/signin/finish", { credential: await assert(options) });
  await refreshSession();
}

export function SignIn() {
  const { setup_needed, signed_in, address, browser } = useSession();
  const { busy, error, run } = useAction();
  if (signed_in) return <Redirect to="/" />;
  if (setup_needed) {
    return (
      <Sheet
        icon="home"
        title="Sotto is not set up yet"
        lead="Open the one-time link that Sotto printed when it started."
      >
        <Notice>
          Look in the terminal where you ran <code>make run</code> or <code>sotto serve</code>. Starting Sotto again
          prints a new link. If Sotto runs as a service, <code>sotto service install</code> prints one.
        </Notice>
      </Sheet>
    );
  }
  const help = (
    <p class="hint">
      Lost your passkey? Stop Sotto and run <code>sotto recover</code> on its computer.
    </p>
  );
  return (
    <Sheet icon="key" title="Welcome home" lead="Your fingerprint, face or screen lock signs you in." below={help}>
      {address && address !== location.origin && (
        <Notice tone="warning">
          A passkey works only at the address where it was made. Sotto’s address is <a href={address}>{address}</a>.
        </Notice>
      )}
      <HeldNotice />
      <Failure error={error} />
      <Button kind="primary" size="large" busy={busy} onClick={() => run(signIn)}>
        Sign in with a passkey
      </Button>
      {browser && (
        <LinkButton kind="quiet" href="#/">
          Back
        </LinkButton>
      )}
    </Sheet>
  );
}
