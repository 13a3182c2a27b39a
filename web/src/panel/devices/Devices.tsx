import { get } from "../../api";
import { useSession } from "../../session";
import { Private } from "../../shell/Private";
import { Loaded, Page, useLoad } from "../../ui";
import { Address } from "./Address";
import { Browsers } from "./Browsers";
import { Held } from "./Held";
import { Keys } from "./Keys";
import type { DeviceList } from "./types";
import "./devices.css";

export function Devices() {
  const owner = useSession().role === "owner";
  const devices = useLoad(() => get<DeviceList>("/v1/devices"), [], 3000);
  return (
    <Page title="Devices and keys" lead="Adding one takes your passkey. Revoking one works at once.">
      {owner && (
        <Private level="personal" quiet>
          <Held onSettled={devices.reload} />
        </Private>
      )}
      <Loaded from={devices}>
        {(list) => (
          <>
            <Browsers {...list} reload={devices.reload} />
            <Keys {...list} reload={devices.reload} />
            {owner && <Address {...list} reload={devices.reload} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
