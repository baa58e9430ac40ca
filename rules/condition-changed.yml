severity: error
otherwise: warning
message: A cited condition has changed.
when: >-
  A cited condition differs, or the conditions of a named method do. The message names the operands that were
  gained, lost or flipped.
help: Check whether the reasoning in the text still holds, then run `drift accept`.
scope: cited
query: |
  (if_statement condition: (_) @condition)
  (while_statement condition: (_) @condition)
  (do_statement condition: (_) @condition)
  (for_statement condition: (_) @condition)
  (enhanced_for_statement value: (_) @condition)
  (ternary_expression condition: (_) @condition)
  (switch_expression condition: (_) @condition)
  (switch_label) @condition
  (catch_type) @condition
  (assert_statement . (_) @condition)

  ; What the grammar rejects may hold a condition.
  (ERROR) @condition

  ; A returned boolean is known by its operator, or by the type of its method.
  (return_statement
    [(binary_expression operator: ["&&" "||" "==" "!=" "<" "<=" ">" ">="])
     (unary_expression operator: "!")
     (instanceof_expression)] @condition)
  (return_statement
    (parenthesized_expression
      (binary_expression operator: ["&&" "||" "==" "!=" "<" "<=" ">" ">="])) @condition)
  (method_declaration
    type: (boolean_type)
    body: (block (return_statement [(method_invocation) (identifier) (field_access)] @condition)))
