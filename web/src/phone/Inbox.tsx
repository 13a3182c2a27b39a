import { useState } from "preact/hooks";
import { get } from "../api";
import { Button, Card, Empty, Loaded, Shown, useLoad, when } from "../ui";
import "./phone.css";

interface Message {
  time: string;
  text: string;
}

const atFirst = 5;

/** The replies that were kept from a room for this member, newest first. */
export function Inbox() {
  const inbox = useLoad(() => get<Message[]>("/v1/me/inbox"), [], 2000);
  const [all, setAll] = useState(false);
  const messages = [...(inbox.data ?? [])].sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
  return (
    <Card title="Inbox">
      <Loaded from={inbox}>
        {() =>
          messages.length ? (
            <ul class="list inbox">
              {messages.slice(0, all ? undefined : atFirst).map((message) => (
                <li key={message.time + message.text}>
                  <time class="hint" dateTime={message.time}>
                    {when(message.time)}
                  </time>
                  <Shown text={message.text} />
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon="inbox" title="No replies">
              What is too private to say aloud is left here.
            </Empty>
          )
        }
      </Loaded>
      {!all && messages.length > atFirst && (
        <Button size="small" onClick={() => setAll(true)}>
          Show {messages.length - atFirst} older
        </Button>
      )}
    </Card>
  );
}
