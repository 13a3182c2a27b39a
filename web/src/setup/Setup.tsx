import { SignIn } from "../entry/SignIn";
import { useSession } from "../session";
import { Link } from "./Link";
import { asLaterStep } from "./progress";
import { Welcome } from "./Welcome";

/** The first run: "#/setup/TOKEN" until there is a passkey, and then "#/setup/STEP", so a reload keeps its place. */
export function Setup({ rest }: { rest: string }) {
  const { signed_in } = useSession();
  const [first = "", second] = rest.split("/");
  const step = asLaterStep(first);
  if (!step) return <Link key={first} token={first} settled={second === "passkey"} />;
  return signed_in ? <Welcome step={step} /> : <SignIn />;
}
