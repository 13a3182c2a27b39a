import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { get } from "../api";
import { Button, Failure, Loaded, useAction, useLoad } from "../ui";

interface Page<T> {
  items: T[];
  next: number;
}

interface Props<T> {
  path: string;
  empty: ComponentChildren;
  children: (items: T[]) => ComponentChildren;
}

/** A list that starts at the newest, and stays fresh until older items are asked for. Give it a key if `path` changes. */
export function Paged<T>({ path, empty, children }: Props<T>) {
  const [longer, setLonger] = useState<Page<T>>();
  const newest = useLoad(() => get<Page<T>>(path), [path], longer ? undefined : 4000);
  const reading = useAction();
  const readOn = async ({ items, next }: Page<T>) => {
    const older = await get<Page<T>>(`${path}${path.includes("?") ? "&" : "?"}before=${next}`);
    setLonger({ items: [...items, ...older.items], next: older.next });
  };
  return (
    <Loaded from={newest}>
      {(first) => {
        const page = longer ?? first;
        return (
          <>
            {page.items.length ? children(page.items) : empty}
            <Failure error={reading.error} />
            {page.next > 0 && (
              <Button busy={reading.busy} onClick={() => reading.run(() => readOn(page))}>
                Show older
              </Button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
