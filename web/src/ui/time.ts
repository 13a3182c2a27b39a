/** A moment as the household would say it: the time alone for today, with the date otherwise. */
export function when(time: string | number | Date): string {
  const moment = new Date(time);
  const today = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(undefined, { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}
