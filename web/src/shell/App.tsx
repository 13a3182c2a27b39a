import { usePath } from "../navigation";
import { pages } from "../router";

export function App() {
  const [, name = "", ...rest] = usePath().split("/");
  const Page = pages[name];
  return Page ? <Page rest={rest.join("/")} /> : null;
}
