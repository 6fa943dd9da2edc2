const IN_GROUP = /^\/subscriptions\/([^/]+)\/resourceGroups\/([^/]+)(?:\/providers(\/.+))?$/is;

/**
 * `GROUP` or `GROUP/NAMESPACE/TYPE/NAME` for an id in this subscription, else the id itself. Every command takes
 * this form back, so what output shows can be pasted.
 */
export function shortId(id: string, subscriptionId: string | undefined): string {
  const [, subscription, group, rest = ""] = IN_GROUP.exec(id) ?? [];
  return group && subscription?.toLowerCase() === subscriptionId?.toLowerCase() ? `${group}${rest}` : id;
}

/** The reverse of {@link shortId}. The subscription is asked for only when the id is short. */
export function fullId(id: string, subscriptionId: () => string): string {
  if (id.startsWith("/")) return id;
  // Git Bash on Windows takes an id for a path, and puts its own folder in front.
  const mangled = /^[a-z]:\/.*?(\/(?:subscriptions|providers)\/.*)$/is.exec(id)?.[1];
  if (mangled) return mangled;
  if (/^subscriptions\/[0-9a-f-]{36}(\/|$)/i.test(id)) return `/${id}`;
  const inGroup = id.replace(/\/$/, "").replace(/\/(providers\/)?/i, "/providers/");
  return `/subscriptions/${subscriptionId()}/resourceGroups/${inGroup}`;
}

/** The text as one word of a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w./:=@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
