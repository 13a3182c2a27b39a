import { get } from "../api";
import { Badge, Card, Loaded, Page, Shown, useLoad } from "../ui";
import { HomeAssistant, type Link } from "./HomeAssistant";
import { HttpsSetup } from "./HttpsSetup";

interface State {
  home_assistant: Link;
  chat: { state: "ready" | "loading" | "external" | "off"; detail: string };
}

const chatBadges = {
  ready: <Badge tone="good">Ready</Badge>,
  loading: <Badge>Loading</Badge>,
  external: <Badge>Your own server</Badge>,
  off: <Badge tone="warning">Off</Badge>,
};

export function Connections() {
  const state = useLoad(() => get<State>("/v1/connections"), [], 3000);
  return (
    <Page title="Connections" lead="What Sotto works with, and how phones and tablets reach it.">
      <Loaded from={state}>
        {({ home_assistant, chat }) => (
          <div class="grid">
            <HomeAssistant link={home_assistant} />
            <Card title="Language model" actions={chatBadges[chat.state]}>
              <p class="muted">
                {chat.detail
                  .split("`")
                  .map((piece, i) => (i % 2 ? <code key={i}>{piece}</code> : <Shown key={i} text={piece} />))}
              </p>
            </Card>
          </div>
        )}
      </Loaded>
      <Card
        title="HTTPS"
        lead="A phone or tablet needs a trusted HTTPS name to use passkeys, a microphone or a camera."
      >
        <HttpsSetup />
      </Card>
    </Page>
  );
}
