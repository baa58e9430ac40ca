export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text;

/** Code as it stands inside a message: on one line, short, and between backticks. */
export function code(text: string): string {
  const plain = clipped(text.replace(/\s+/g, " ").trim(), 120);
  // As in Markdown, code that has backticks stands between more of them.
  const ticks = "`".repeat(Math.max(0, ...(plain.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return ticks.length > 1 ? `${ticks} ${plain} ${ticks}` : `${ticks}${plain}${ticks}`;
}

/** "a, b and 3 more" */
export function listed(items: readonly string[], most = 3): string {
  if (items.length > most) return `${items.slice(0, most).join(", ")} and ${items.length - most} more`;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

export const shortId = (commit: string): string => commit.slice(0, 7);

export const describeCommit = (
  id: string,
  commit?: { subject: string; author: string; date: string },
): string => (commit ? `${shortId(id)} ${commit.subject} (${commit.author}, ${commit.date})` : shortId(id));

/** Like `matchAll`, which copies its pattern on each call: for a long pattern and a short text, that is most of the time. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

export const squeezed = (text: string): string => text.replace(/\s+/g, "");
