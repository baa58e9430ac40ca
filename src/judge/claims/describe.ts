import { FACTORY_ANNOTATIONS, STEREOTYPES } from "../../claims/beans.js";
import { type Question, type Site, titleOfSite } from "../../claims/sites.js";
import type { CountedRelation } from "../../documents/claim-phrases.js";
import { factsOf, supertypesOf } from "../../java/declarations.js";
import { titleOf } from "../../java/node.js";
import type { Tally } from "../../resolve/claim-anchors.js";
import { unique } from "../../support/collections.js";
import { fileName } from "../../support/paths.js";
import { code, listed } from "../../support/words.js";
import { type Observation, type View, viewOf } from "../verdict.js";

export interface SiteChange {
  gained: Site[];
  lost: Site[];
}

const passive = (verb: string): [string, string] => [`is now ${verb}`, `is no longer ${verb}`];
const OF_MEMBERS: [string, string] = ["gained", "lost"];

/** What a message says of the sites that were gained, and of those that were lost. */
const VERBS: Record<CountedRelation, [string, string]> = {
  references: passive("used by"),
  callers: passive("used by"),
  creations: passive("created by"),
  implementations: passive("implemented or extended by"),
  overrides: passive("overridden by"),
  beans: passive("made a bean by"),
  methods: OF_MEMBERS,
  fields: OF_MEMBERS,
  constants: OF_MEMBERS,
  mentions: ["now uses", "no longer uses"],
  declarations: ["now has", "no longer has"],
};

const wordAt = ({ file, token }: Site): string => file.source.words[token] as string;

export function describeChange(
  { gained, lost }: SiteChange,
  { question }: Tally,
  now: Question,
): Observation {
  const { relation, subject, lacking } = question;
  const nameOf = (site: Site): string => {
    if (lacking.length) return wordAt(site);
    // A type's users are known by their files, and a member's by their members.
    const isOfType =
      subject.declarations[0]?.node.kind === "type" && (relation === "references" || relation === "callers");
    return isOfType ? fileName(site.file.path) : titleOfSite(site);
  };
  const [gainedNames, lostNames] = [gained, lost].map((sites) => unique(sites.map(nameOf))) as [
    string[],
    string[],
  ];
  const parts = [gainedNames, lostNames].flatMap((names, i) =>
    names.length ? `${VERBS[relation][i]} ${listed(names.map(code))}` : [],
  );
  const [declared] = subject.declarations;
  const shown = (site: Site | undefined): View | undefined =>
    site && viewOf(site.file, { start: site.token, end: site.token + 1 });
  const changed = (gained[0] ?? lost[0]) as Site;
  return {
    message: `${code(declared ? titleOf(declared.node) : subject.name)} ${parts.join(", and ")}`,
    before: shown(lost[0]),
    after: shown(gained[0]),
    state: [...gained, ...lost].map(({ file }) => fileName(file.path)).join(),
    trace: {
      kind: "text",
      path: changed.file.path,
      text: telltaleOf(changed, gained.length ? now : question),
    },
  };
}

/** The word whose coming or going made a site: for a subtype, that is not its own name. */
function telltaleOf(site: Site, { relation, subject }: Question): string {
  if (relation === "beans") {
    const { annotations } = factsOf(site.node);
    return `@${annotations.find(({ name }) => [...STEREOTYPES, ...FACTORY_ANNOTATIONS].includes(name))?.name}`;
  }
  if (relation !== "implementations" || site.node.kind !== "type") return wordAt(site);
  const supertypes = supertypesOf(site.node);
  return supertypes.includes(subject.name) ? subject.name : (supertypes[0] ?? subject.name);
}
