import { useEffect, useState } from "preact/hooks";
import { Agents, HeldNotice } from "../agents";
import { SignIn, signIn } from "../entry/SignIn";
import { Redirect } from "../navigation";
import { panelPages, type PanelPage } from "../router";
import { signOut, useSession } from "../session";
import { Downloads, useDownloads } from "../setup/Downloads";
import { Avatar, Badge, Button, Failure, Icon, Logo, Shown, useAction } from "../ui";
import { useAbout } from "./about";
import { Private } from "./Private";
import { RecoveryNotice } from "./RecoveryNotice";
import { useArrival } from "./useArrival";

/** The control panel: its navigation, around one of its pages. */
export function Panel({ rest }: { rest: string }) {
  const { signed_in, role, agents_only, agents_of } = useSession();
  const [path, ...inner] = rest.split("/");
  const allowed = panelPages.filter((page) => (page.everyone || role === "owner") && !(page.assistant && agents_only));
  const current = allowed.find((page) => page.path === path);
  if (!signed_in) return agents_of && (path === "agents" || agents_only) ? <AgentsAlone /> : <SignIn />;
  if (!current) return <Redirect to={allowed[0] ? `/panel/${allowed[0].path}` : "/phone"} />;
  return <Frame pages={allowed} current={current} rest={inner.join("/")} />;
}

/** A lapsed session hides no held call, and each answer is still one gesture. */
function AgentsAlone() {
  const { busy, error, run } = useAction();
  return (
    <main class="page agents-alone" tabIndex={-1} ref={useArrival("Agents")}>
      <header class="row spread">
        <Logo />
        <Button kind="quiet" size="small" busy={busy} onClick={() => run(signIn)}>
          Sign in to the control panel
        </Button>
      </header>
      <Failure error={error} />
      <Agents />
    </main>
  );
}

function Frame({ pages, current, rest }: { pages: PanelPage[]; current: PanelPage; rest: string }) {
  return (
    <div class="shell">
      <Sidebar pages={pages} current={current} />
      <main class="page" tabIndex={-1} ref={useArrival(current.label)}>
        <RecoveryNotice />
        {current.page !== Agents && <HeldNotice />}
        <Private level={current.level} title={current.label}>
          <current.page rest={rest} />
        </Private>
        <Downloads downloads={useDownloads()} />
      </main>
    </div>
  );
}

function Sidebar({ pages, current }: { pages: PanelPage[]; current: PanelPage }) {
  const { member, role, browser, agents_only } = useSession();
  const about = useAbout();
  const [open, setOpen] = useState(false);
  const leaving = useAction();
  useEffect(() => setOpen(false), [current]);
  return (
    <header class="shell-side" onKeyDown={(event) => event.key === "Escape" && setOpen(false)}>
      <div class="shell-brand">
        <Logo />
        {about?.practice && !agents_only && <Badge tone="warning">PRACTICE HOUSE</Badge>}
        <Button
          kind="quiet"
          icon={open ? "close" : "menu"}
          aria-expanded={open}
          aria-controls="menu"
          onClick={() => setOpen(!open)}
        >
          Menu
        </Button>
      </div>
      <div id="menu" class={open ? "shell-menu open" : "shell-menu"}>
        <nav aria-label="Control panel">
          {pages.map((page) => (
            <a
              key={page.path}
              href={`#/panel/${page.path}`}
              aria-current={page === current ? "page" : undefined}
              onClick={() => setOpen(false)}
            >
              <Icon name={page.icon} />
              {page.label}
            </a>
          ))}
          <hr />
          <a href="#/phone">
            <Icon name="inbox" />
            Approvals and inbox
          </a>
          {browser?.kind === "wall" && (
            <a href="#/wall">
              <Icon name="wall" />
              The Wall
            </a>
          )}
        </nav>
        <div class="shell-member">
          <Avatar name={member} />
          <div>
            <strong>
              <Shown text={member} />
            </strong>
            <div class="hint">{role}</div>
          </div>
          <Button kind="quiet" size="small" busy={leaving.busy} onClick={() => leaving.run(signOut)}>
            Sign out
          </Button>
        </div>
        <Failure error={leaving.error} />
      </div>
    </header>
  );
}
