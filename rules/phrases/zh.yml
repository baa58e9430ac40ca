# en.yml describes the format.
lines:
  - "第 ?{n} ?行"
  - '行[号號](?:\*\*)?[:：]?(?:\*\*)? ?{n}'
ranges: [" ?行?[至到]第? ?"]
lists: [" ?和 ?"]
notBefore: []
notAfter: []
claims:
  - "(?:没有|沒有|无|無)(?:任何)?(?:调用方|调用者|調用者|生产引用)"
  - "代码库搜索"
baseline: ["基[准準线線](?:提交|版本|commit)?"]
