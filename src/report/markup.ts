/** Text for XML or HTML, in an element or an attribute. Characters that XML forbids are replaced. */
export const escaped = (text: string): string =>
  text
    .replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`)
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
