import { Redirect } from "../navigation";
import { useSession } from "../session";
import { unfinishedStep } from "../setup/progress";

/** Sends each kind of browser where it belongs. */
export function Home() {
  const { signed_in, browser, agents_only, agents_of } = useSession();
  const step = unfinishedStep();
  if (agents_only && agents_of && !browser) return <Redirect to="/panel/agents" />;
  if (signed_in && step) return <Redirect to={`/setup/${step}`} />;
  if (browser) return <Redirect to={`/${browser.kind}`} />;
  return <Redirect to={signed_in ? "/panel" : "/signin"} />;
}
