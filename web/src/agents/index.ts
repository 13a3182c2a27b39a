export { Agents, HeldNotice } from "./Agents";
export { useAttention } from "./attention";
export { desk, useFeed, type Held } from "./feed";
export { HeldCalls } from "./HeldCalls";
export { Allowed, Runs } from "./Lists";
