import { useEffect, useRef, useState } from "preact/hooks";
import { get, post, put } from "../../api";
import { Button, Card, Failure, Loaded, Notice, Page, Shown, useAction, useLoad } from "../../ui";
import "./policy.css";
import { WhatIf } from "./WhatIf";

interface File {
  text: string;
  version: string;
  waits?: boolean;
}

interface Check {
  rules: string[];
  fault?: { line: number; message: string };
}

export function Policy() {
  const file = useLoad(() => get<File>("/v1/policy"));
  return (
    <Page title="Policy" lead="How much proof each action needs. Your rules are laid over the built-in ones.">
      <Loaded from={file}>{(saved) => <Editor saved={saved} reload={file.reload} />}</Loaded>
    </Page>
  );
}

function useSettled(text: string) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 300);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function Editor({ saved, reload }: { saved: File; reload: () => Promise<void> }) {
  const [draft, setDraft] = useState<File>(); // keeps the version that it began as
  const [done, setDone] = useState(false);
  const { text, version } = draft ?? saved;
  const settled = useSettled(text);
  const check = useLoad(() => post<Check>("/v1/policy/check", { text: settled }), [settled]);
  const fault = check.data?.fault;
  const gutter = useRef<HTMLDivElement>(null);
  const saving = useAction();
  const save = async () => {
    await put("/v1/policy", { text, version });
    await reload();
    setDraft(undefined);
    setDone(true);
  };
  const lines = text.split("\n");
  return (
    <>
      {saved.waits && (
        <Notice tone="warning">
          This text was edited on the machine, and is not in force. Read it before you save it, or compare and discard
          it under <a href="#/panel/devices">Devices and keys</a>.
        </Notice>
      )}
      <Card>
        <div class="field">
          <label for="policy">Your rules</label>
          <div class="policy-editor">
            <div ref={gutter} aria-hidden="true">
              {lines.map((_, i) => (
                <div key={i} class={i + 1 === fault?.line ? "faulty" : undefined}>
                  {i + 1}
                </div>
              ))}
            </div>
            <textarea
              id="policy"
              value={text}
              wrap="off"
              spellcheck={false}
              autocapitalize="off"
              aria-invalid={Boolean(fault)}
              onInput={(e) => setDraft({ text: e.currentTarget.value, version })}
              onScroll={(e) => gutter.current?.scrollTo(0, e.currentTarget.scrollTop)}
            />
          </div>
        </div>
        {fault && (
          <Notice tone="danger">
            {fault.line > 0 && <strong>Line {fault.line}: </strong>}
            <Shown text={fault.message} />
          </Notice>
        )}
        <Failure error={saving.error ?? check.error} />
        {done && !draft && <Notice tone="good">The policy is in force.</Notice>}
        <div class="row">
          <Button kind="primary" busy={saving.busy} disabled={Boolean(fault)} onClick={() => saving.run(save)}>
            Save policy
          </Button>
          {draft && (
            <Button kind="quiet" onClick={() => setDraft(undefined)}>
              Discard changes
            </Button>
          )}
        </div>
        {check.data && !fault && (
          <details>
            <summary>{check.data.rules.length} rules, in the order they are tried</summary>
            <p class="hint">
              <Shown text={check.data.rules.join(", ")} />
            </p>
          </details>
        )}
      </Card>
      <WhatIf policy={text} />
    </>
  );
}
