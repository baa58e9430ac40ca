import { derived } from "../support/memo.js";
import { type Annotation, factsOf, initializerOf } from "./declarations.js";
import { type Node, signatureOf } from "./node.js";
import type { Source } from "./source.js";

/** `builder` is a method of the builder, `to-builder` is `builder()` or `toBuilder()`, and `build` ends it. */
export type Generated = "getter" | "setter" | "wither" | "builder" | "to-builder" | "build";

/** A method that Lombok makes, and the field or type that it makes it from. */
export interface GeneratedMethod {
  name: string;
  node: Node;
  generated: Generated;
}

const BUILDERS = ["Builder", "SuperBuilder"];

/** A signature that lacks the word is not parsed. */
const annotationOf = (node: Node, names: string[]): Annotation | undefined =>
  node.source.wordsIn(signatureOf(node.declaredWith ?? node)).some((word) => names.includes(word))
    ? factsOf(node).annotations.find(({ name }) => names.includes(name))
    : undefined;

/** The token after `key =` among an annotation's arguments, without quotes. */
function settingOf({ source }: Node, annotation: Annotation | undefined, key: string): string | undefined {
  const words = annotation?.arguments ? source.wordsIn(annotation.arguments) : [];
  return words.includes(key) ? words[words.indexOf(key) + 2]?.replaceAll('"', "") : undefined;
}

const capitalized = (name: string): string => name.replace(/^./u, (first) => first.toUpperCase());

function accessorsOf(field: Node, type: Node): GeneratedMethod[] {
  const { name, source } = field;
  const { modifiers, type: declared } = factsOf(field);
  // An annotation on the field overrules that on its class, which leaves static fields out.
  const asks = (own: string, ofType: string[]): boolean => {
    const annotation =
      annotationOf(field, [own]) ??
      (modifiers.includes("static") ? undefined : (annotationOf(type, [own]) ?? annotationOf(type, ofType)));
    return !!annotation && !source.wordsIn(annotation).includes("NONE");
  };
  const isFluent = [field, type].some(
    (node) => settingOf(node, annotationOf(node, ["Accessors"]), "fluent") === "true",
  );
  const isFlag = declared?.name === "boolean" && !declared.dimensions;
  // `boolean isOpen` has `isOpen()` and `setOpen()`.
  const property = capitalized(isFlag ? name.replace(/^is(?=\P{Ll})/u, "") : name);
  const made: [boolean, Generated, string][] = [
    [asks("Getter", ["Data", "Value"]), "getter", isFluent ? name : `${isFlag ? "is" : "get"}${property}`],
    [!modifiers.includes("final") && asks("Setter", ["Data"]), "setter", isFluent ? name : `set${property}`],
    [asks("With", []), "wither", `with${property}`],
  ];
  return made.flatMap(([isMade, generated, name]) => (isMade ? { name, node: field, generated } : []));
}

function builderMethodsOf(type: Node, fields: Node[]): GeneratedMethod[] {
  const marked = [
    type,
    ...type.children.filter(({ kind }) => kind === "constructor" || kind === "method"),
  ].filter((node) => annotationOf(node, BUILDERS));
  return marked.flatMap((node): GeneratedMethod[] => {
    const setting = (key: string): string | undefined => settingOf(node, annotationOf(node, BUILDERS), key);
    const prefix = setting("setterPrefix");
    const isSettable = (field: Node): boolean => {
      const { modifiers } = factsOf(field);
      const isFixed =
        modifiers.includes("final") && initializerOf(field) && !annotationOf(field, ["Default"]);
      return !modifiers.includes("static") && !isFixed;
    };
    // On a constructor, the builder sets its parameters. Each stands for the field of its name.
    const sources =
      node === type
        ? fields.filter(isSettable).map((field) => ({ name: field.name, node: field }))
        : factsOf(node).parameters.map(({ name }) => ({
            name,
            node: fields.find((field) => field.name === name) ?? node,
          }));
    const starters = [
      setting("builderMethodName") ?? "builder",
      ...(setting("toBuilder") === "true" ? ["toBuilder"] : []),
    ];
    return [
      ...starters.map((name) => ({ name, node: type, generated: "to-builder" as const })),
      { name: setting("buildMethodName") ?? "build", node: type, generated: "build" },
      ...sources.map(({ name, node }) => ({
        name: prefix ? prefix + capitalized(name) : name,
        node,
        generated: "builder" as const,
      })),
    ];
  });
}

const fieldsOf = ({ children }: Node): Node[] =>
  children.filter(({ kind }) => kind === "field" || kind === "component");

const builderMethodsIn = derived((type: Node) => builderMethodsOf(type, fieldsOf(type)));

/** A file that does not say `lombok` has no such methods: Spring has a `@Value` too. */
const usesLombok = derived(({ text }: Source) => text.includes("lombok"));

/** The accessors of some fields of a type, and the methods of its builder. */
export const generatedMethodsOf = (type: Node, fields: Node[] = fieldsOf(type)): GeneratedMethod[] =>
  usesLombok(type.source)
    ? [...fields.flatMap((field) => accessorsOf(field, type)), ...builderMethodsIn(type)]
    : [];

/** An accessor ends as its field does, so the other fields need not be parsed. */
export function generatedMethodsNamed(type: Node, name: string): GeneratedMethod[] {
  if (!usesLombok(type.source)) return [];
  const namesakes = fieldsOf(type).filter((field) => name.endsWith(field.name.replace(/^(?:is)?./u, "")));
  return generatedMethodsOf(type, namesakes).filter((method) => method.name === name);
}
