import { derivedPair } from "../support/memo.js";
import { type Range, sizeOf } from "../support/range.js";
import type { Annotation } from "./declarations.js";
import { signatureSyntaxOf } from "./member-syntax.js";
import type { Node } from "./node.js";
import { fieldOf } from "./tree.js";
import { isAnnotation } from "./type-names.js";

export interface AnnotationElement {
  /** `value` if it is not written. */
  name: string;
  /** One for each item of `{a, b}`, else one. */
  values: Range[];
}

/** What is given between the brackets of one of a declaration's annotations. */
export const elementsOf: (node: Node, annotation: Annotation) => AnnotationElement[] = derivedPair(
  (node, annotation) => {
    const given = annotation.arguments;
    // Most annotations have one token or none, and need not be parsed again.
    if (!given || sizeOf(given) < 2)
      return given && sizeOf(given) ? [{ name: "value", values: [given] }] : [];
    const trees = signatureSyntaxOf(node).trees();
    const tree = trees.find((tree) => isAnnotation(tree) && tree.start === annotation.start);
    return (fieldOf(tree, "arguments")?.children ?? []).map((element) => {
      const isNamed = element.type === "element_value_pair";
      const value = (isNamed && fieldOf(element, "value")) || element;
      return {
        name: isNamed ? (node.source.words[element.start] ?? "") : "value",
        values: (value.type === "element_value_array_initializer" ? value.children : [value]).map(
          ({ start, end }) => ({ start, end }),
        ),
      };
    });
  },
);
