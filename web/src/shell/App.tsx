import { useEffect, useErrorBoundary } from "preact/hooks";
import { useAttention, useFeed } from "../agents";
import { reachable, signing, unauthorized } from "../api";
import { usePath } from "../navigation";
import { pages } from "../router";
import { refreshSession, session } from "../session";
import { Button, Failure, Icon, Shown, Spinner, useLoad } from "../ui";
import { Home } from "./Home";
import { Panel } from "./Panel";
import { Sheet } from "./Sheet";
import { useTabTitle } from "./useArrival";
import "./shell.css";

const retryMs = 1500;
const recheckMs = 15_000;

export function App() {
  const known = session.use();
  const { error, reload } = useLoad(refreshSession, [unauthorized.use()], recheckMs);
  const online = reachable.use();
  useEffect(() => {
    if (online) return;
    const timer = setInterval(reload, retryMs);
    return () => clearInterval(timer);
  }, [online, reload]);

  return (
    <>
      {known ? <Route /> : <Sheet title="Sotto">{error ? <Failure error={error} /> : <Spinner />}</Sheet>}
      <Banners />
      <Tab />
    </>
  );
}

/** What goes on whichever page is open. */
function Tab() {
  useFeed();
  useAttention();
  useTabTitle();
  return null;
}

function Route() {
  const [, name = "", ...rest] = usePath().split("/");
  const [crash] = useErrorBoundary((error) => console.error(error));
  if (crash) {
    return (
      <Sheet icon="warning" title="This page has stopped">
        <Button kind="primary" size="large" onClick={() => location.reload()}>
          Reload
        </Button>
      </Sheet>
    );
  }
  const Page = name === "panel" ? Panel : (Object.hasOwn(pages, name) && pages[name]) || Home;
  return <Page rest={rest.join("/")} />;
}

function Banners() {
  const online = reachable.use();
  const summary = signing.use();
  // As a popover, a banner is drawn above any open dialog.
  const raise = (element: HTMLElement | null) => void (element?.isConnected && element.togglePopover?.(true));
  return (
    <>
      {!online && (
        <div class="banner warning" role="alert" popover="manual" ref={raise}>
          <Icon name="warning" />
          <span>Sotto cannot be reached. Trying again…</span>
        </div>
      )}
      {online && summary !== null && (
        <div class="banner" role="status" popover="manual" ref={raise}>
          <Icon name="key" />
          <span>
            Sign with your passkey: <Shown text={summary} />
          </span>
        </div>
      )}
    </>
  );
}
